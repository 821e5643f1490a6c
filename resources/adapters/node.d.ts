// The little of Node.js that the adapters use, so that checking their types needs no package.
declare const process: {
    argv: string[]; execPath: string; exitCode: number; stdin: object; stdout: {write(text: string): void};
    cwd(): string; exit(status: number): never;
};
declare const __dirname: string;
declare const require: {(name: string): any; resolve(name: string, options?: {paths: string[]}): string};
declare const Buffer: {
    from(text: string, encoding: string): Uint8Array; alloc(size: number): Uint8Array; isBuffer(value: unknown): boolean;
};
declare function setImmediate(run: (value: unknown) => void): void;
declare module "readline" {
    function createInterface(options: {input: object}):
        AsyncIterable<string> & {on(event: "line", listener: (line: string) => void): void};
}
declare module "child_process";
declare module "fs";
declare module "path";
declare module "url";
declare module "vm";
