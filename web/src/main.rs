//! What a first visit downloads.

fn main() {
    glassmind_web::start();
}
