// The oldest browsers that pages must work in, and what MDN's data says that they lack.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { chrome: 90, chrome_android: 90, safari: 15, safari_ios: 15 };

const version = (text) => Number.parseFloat(String(text).replace("≤", ""));

/**
 * Why `feature`, an entry of the data, cannot be used, such as "needs Safari 15.4". Undefined if it can, or if the data
 * does not know it. `prefix` is the vendor's prefix with which it was written.
 */
export function lack(feature, prefix) {
  for (const [browser, oldest] of feature?.__compat ? Object.entries(OLDEST) : []) {
    const all = [feature.__compat.support[browser] ?? []].flat();
    const usable = all.filter((way) => way.prefix === prefix && !way.flags && !way.alternative_name);
    if (usable.some((way) => version(way.version_added) <= oldest && !(version(way.version_removed) <= oldest))) continue;
    const [{ name }, since] = [data.browsers[browser], usable.at(-1)?.version_added];
    return version(since) ? `needs ${name} ${since}` : `is not in ${name}`;
  }
  return undefined;
}
