const FROM_DISK =
  "a browser does not let a page that was opened from disk read other files. " +
  "Serve this folder over HTTP, for example with “python3 -m http.server”, " +
  "or run “arena replay view FILE”";

/** Fails with a message that continues the sentence "This cannot be shown: …". */
export async function download(url: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url).catch(() => {
    throw new Error(location.protocol === "file:" ? FROM_DISK : `${url} could not be fetched`);
  });
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${url}`);
  return new Uint8Array(await response.arrayBuffer());
}
