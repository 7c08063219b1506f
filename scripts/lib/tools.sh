# Finds or installs the tools that the scripts need. Source it from the project's root.
# Rust tools go into a cache folder, so nothing outside it and node_modules is changed, except
# that Chromium and Node.js come from apt when this runs as root.
# shellcheck shell=bash

cache=${GLASSMIND_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/glassmind}
wasm_bindgen_version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock | tr -d '\r')
export PATH="$cache/wasm-bindgen-$wasm_bindgen_version/bin:$cache/toolchain/bin:$cache/tools/bin:$PATH"

say() { printf '\n== %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }

give_up() {
  printf 'error: %s\n' "$*" >&2
  exit 2
}

# Installs conda-forge packages into a folder of the cache. Fails if there is no conda.
from_conda() {
  local prefix=$cache/$1 manager verb=create
  shift
  [[ -d $prefix/conda-meta ]] && verb=install
  for manager in micromamba mamba conda; do
    have "$manager" || continue
    say "Installing $* into $prefix"
    "$manager" "$verb" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 && return
  done
  return 1
}

# Installs Debian packages. Fails unless this is root on a system with apt.
from_apt() {
  [[ $(id -u) == 0 ]] && have apt-get || return 1
  say "Installing $* with apt"
  apt-get update -qq >&2 && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

has_wasm_rust() {
  have rustc && [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]] &&
    (($(rustc --version | cut -d. -f2) >= 95))
}

need_rust() {
  has_wasm_rust && return
  from_conda toolchain rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 || true
  hash -r
  has_wasm_rust && return
  if have rustup; then
    say "Adding the wasm32 target with rustup"
    # rustup waits for ever where its servers are out of reach. Perl has a timer on every system.
    perl -e 'alarm 180; exec @ARGV' rustup target add wasm32-unknown-unknown || true
  fi
  has_wasm_rust || give_up "install Rust 1.95 or later (https://rustup.rs), then run: rustup target add wasm32-unknown-unknown"
}

# need_cargo_tool NAME VERSION
need_cargo_tool() {
  have "$1" || from_conda tools "$1=$2" && return
  say "Building $1 into $cache/tools"
  cargo install "$1" --version "^$2" --locked --root "$cache/tools" || give_up "install $1: cargo install $1"
}

# Its version must be exactly that of the library.
need_wasm_bindgen() {
  have wasm-bindgen && [[ $(wasm-bindgen --version) == "wasm-bindgen $wasm_bindgen_version"* ]] && return
  local root=$cache/wasm-bindgen-$wasm_bindgen_version
  say "Building wasm-bindgen $wasm_bindgen_version into $root (a few minutes, once)"
  # Its default features add only TLS, for browsers on other machines.
  CARGO_PROFILE_DEV_DEBUG=0 cargo install "wasm-bindgen-cli@$wasm_bindgen_version" --debug --no-default-features \
    --bin wasm-bindgen --bin wasm-bindgen-test-runner --root "$root" ||
    give_up "install it: cargo install wasm-bindgen-cli@$wasm_bindgen_version"
  hash -r
}

need_binaryen() {
  have wasm-opt || from_conda tools binaryen || from_apt binaryen || give_up "install Binaryen (https://github.com/WebAssembly/binaryen)"
}

need_site_tools() {
  need_rust
  need_cargo_tool trunk 0.21
  need_wasm_bindgen
  # Trunk runs offline, so that it uses the tools on PATH, and cannot fetch crates itself.
  cargo fetch --locked --quiet
}

# need_npm_packages [FOLDER]
need_npm_packages() {
  local folder=${1:-.}
  have npm || from_conda tools nodejs || from_apt nodejs npm || give_up "install Node.js 20 or later (https://nodejs.org)"
  [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] && return
  say "Installing npm packages"
  (cd "$folder" && npm ci --no-audit --no-fund >&2)
}

need_gdtoolkit() {
  local root=$cache/gdtoolkit
  PATH=$PATH:$root/bin
  have gdlint && return
  say "Installing gdtoolkit into $root"
  # Debian's Python makes half an environment unless python3-venv is installed.
  python3 -m venv "$root" || { rm -rf "$root" && from_conda gdtoolkit python pip; } || true
  "$root/bin/python" -m pip install --quiet gdtoolkit==4.5.0 || give_up "install gdtoolkit: pip install gdtoolkit"
}

# Sets CHROMIUM and CHROMEDRIVER, unless they are set already.
need_browser() {
  find_browser && return
  from_apt chromium chromium-driver || true
  find_browser || give_up "install Chromium and its driver (Debian: sudo apt install chromium chromium-driver), or set CHROMIUM and CHROMEDRIVER to their paths"
}

find_browser() {
  CHROMIUM=${CHROMIUM:-$(command -v chromium chromium-browser google-chrome | head -n 1 || true)}
  CHROMEDRIVER=${CHROMEDRIVER:-$(command -v chromedriver || true)}
  export CHROMIUM CHROMEDRIVER
  [[ -n $CHROMIUM && -n $CHROMEDRIVER ]]
}
