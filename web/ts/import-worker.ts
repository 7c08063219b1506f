// Starts `web/src/bin/importer.rs`. The page hears of a worker's errors, but not of its rejections.

import { load } from "./modules.ts";

load("importer").catch(reportError);
