// Packs and unpacks links for `web/src/ui/share.rs`.

import { load } from "./modules.ts";

interface Packer {
  pack: (text: string) => string | undefined;
  /** Throws the reason for a refusal. */
  unpack: (link: string) => string;
}

export const { pack, unpack } = await load<Packer>("packer");
