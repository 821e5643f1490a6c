// The little of Node.js that these tests use, so that checking their types needs no package.
declare const process: {argv: string[]; env: Record<string, string | undefined>};
declare module "node:*";
