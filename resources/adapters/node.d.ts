// The little of Node.js that engine.js uses, so that checking its types needs no package.
declare const process: {stdin: object};
declare module "readline" {
    function createInterface(options: {input: object}): {on(event: "line", listener: (line: string) => void): void};
}
