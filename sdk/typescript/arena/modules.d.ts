// Modules that the build supplies.

/** `bot.ts` or `bot.js`. */
declare module "arena:bot" {}

declare module "arena:host/fuel" {
  export function left(): bigint;
}

declare module "wasi:cli/stdin@0.2.0" {
  export function getStdin(): { blockingRead(length: bigint): Uint8Array };
}

declare module "wasi:cli/stdout@0.2.0" {
  export function getStdout(): { blockingWriteAndFlush(bytes: Uint8Array): void };
}

declare module "wasi:cli/stderr@0.2.0" {
  export function getStderr(): { blockingWriteAndFlush(bytes: Uint8Array): void };
}
