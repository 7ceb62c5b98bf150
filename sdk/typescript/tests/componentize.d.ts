// The package is too large to install for a type check, so this declares the part that is used.
declare module "@bytecodealliance/componentize-js" {
  export function componentize(
    source: string,
    options: {
      sourceName: string;
      witPath: string;
      disableFeatures: string[];
      env: Record<string, string>;
    },
  ): Promise<{ component: Uint8Array }>;
}
