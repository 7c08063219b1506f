// Compresses links for `web/src/ui/share.rs`.

import { load } from "./modules.ts";

export const { deflate } = await load<{ deflate: (bytes: Uint8Array) => Uint8Array }>("packer");
