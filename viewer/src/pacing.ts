const SLICE_MS = 12;

/** Await the result between steps of long work: it lets the page draw when a slice is used up. */
export function pacer(): () => Promise<void> {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart < SLICE_MS) return;
    await nextTask();
    sliceStart = performance.now();
  };
}

/** Lets the page draw what it has. A hidden tab draws nothing, and so is not waited for. */
export async function afterPaint(): Promise<void> {
  if (!document.hidden) await new Promise(requestAnimationFrame);
  await nextTask();
}

/** Unlike a timer, a message is neither delayed when nested nor throttled in a hidden tab. */
function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
