// Keeps the reviewers' work in the browser. Each keystroke is written at once, so closing the tab loses nothing.
// IndexedDB is used since a whole course's translation does not fit into localStorage.

/* global deskPage */
/* exported deskStore */
const deskStore = (() => {
  "use strict";

  const { data } = deskPage;
  /** Each shelf's key. All courses share one database, since a course's title may change. */
  const SHELVES = { courses: ["key"], events: ["course", "by", "event"] };
  /** @type {IDBDatabase | undefined} */
  let database;
  let [started, finished] = [0, 0];
  let hasFailed = false;

  function fail() {
    hasFailed = true;
    deskPage.byId("unkept").hidden = false;
  }

  /**
   * @template T
   * @param {IDBRequest<T>} request
   * @returns {Promise<T>}
   */
  const result = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = (event) => {
        event.preventDefault();
        reject(request.error);
      };
    });

  async function connect() {
    const request = indexedDB.open(JSON.stringify(["wana-review", data.lang]), 1);
    request.onupgradeneeded = () =>
      Object.entries(SHELVES).forEach(([name, keyPath]) => request.result.createObjectStore(name, { keyPath }));
    return result(request);
  }

  /**
   * What a shelf holds, or nothing if the page knows better: a write has failed, or came while this was reading.
   * @param {keyof SHELVES} shelf
   * @param {string} [first] The first part of the keys.
   */
  async function read(shelf, first) {
    try {
      database ??= await connect();
      const before = started;
      const range = first === undefined ? undefined : IDBKeyRange.bound([first], [first, []]);
      const records = await result(database.transaction(shelf).objectStore(shelf).getAll(range));
      return hasFailed || started > before ? undefined : records;
    } catch {
      fail();
      return undefined;
    }
  }

  /**
   * @param {keyof SHELVES} shelf
   * @param {object[]} kept
   * @param {Record<string, any>[]} [dropped]
   */
  function write(shelf, kept, dropped = []) {
    try {
      const transaction = /** @type {IDBDatabase} */ (database).transaction(shelf, "readwrite");
      transaction.oncomplete = () => finished++;
      transaction.onabort = fail;
      started++;
      for (const record of dropped) transaction.objectStore(shelf).delete(SHELVES[shelf].map((part) => record[part]));
      for (const record of kept) transaction.objectStore(shelf).put(record);
      transaction.commit();
    } catch {
      fail();
    }
  }

  /**
   * What the desks of wana 0.1 kept in this language, with a database for each course. They are left as they are.
   * @returns {Promise<{course: string, drafts: OldDraft[], settings: Record<string, any>}[]>}
   */
  async function readOld() {
    const found = [];
    const own = [data.course.id, data.course.title].map((course) => JSON.stringify(["wana-desk", course, data.lang]));
    // Firefox lists its databases only from version 126.
    const listed = database ? ((await indexedDB.databases?.())?.map(({ name = "" }) => name) ?? own) : [];
    for (const name of listed.filter((name) => name.startsWith('["wana-desk",'))) {
      const [, course, lang] = JSON.parse(name);
      if (lang !== data.lang) continue;
      const request = indexedDB.open(name);
      request.onupgradeneeded = () => request.transaction?.abort();
      const old = await result(request).catch(() => undefined);
      if (!old) continue;
      const all = (/** @type {string} */ shelf) => result(old.transaction(shelf).objectStore(shelf).getAll());
      found.push({ course, drafts: await all("drafts"), settings: (await all("settings"))[0] ?? {} });
      old.close();
    }
    return found;
  }

  return { read, write, readOld, isBehind: () => hasFailed || finished < started };
})();
