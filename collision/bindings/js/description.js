// A level for a game to draw. The WebAssembly reads no art, so this does what withSharedParts() does in C++, and the
// tests hold the two equal.
import {pathSeenFrom} from "./files.js";
import {parseJson} from "./json.js";

/** @typedef {Record<string, any>} Json */

/** @type {(sheets: Json[]) => number} */
const numberAfter = sheets => sheets.reduce((next, sheet) => Math.max(next, sheet.first_number + sheet.tile_count), 1);

/** The sheets of a level or a project, with what they may leave unsaid.
 * @type {(owner: Json, level: Json) => Json[]} */
function sheetsOf(owner, level) {
    /** @type {Json[]} */
    const sheets = [];
    for (const sheet of owner.tilesets ?? [])
        sheets.push({
            ...sheet, name: sheet.name ?? "", first_number: sheet.first_number ?? numberAfter(sheets),
            tile_width: sheet.tile_width ?? level.tile_size,
            tile_height: sheet.tile_height ?? level.tile_height ?? level.tile_size,
        });
    return sheets;
}

/** A shared sheet is left out if the level has one of its name, and comes last if the level has its numbers.
 * @type {(own: Json[], shared: Json[]) => Json[]} */
function withSharedSheets(own, shared) {
    /** @type {Json[]} */
    const before = [];
    /** @type {Json[]} */
    const after = [];
    for (const sheet of shared) {
        if (own.some(other => other.name === sheet.name && (sheet.name || other.image === sheet.image)))
            continue;
        if ([...own, ...before].some(other => other.first_number < numberAfter([sheet])
                && sheet.first_number < numberAfter([other])))
            after.push({...sheet, first_number: numberAfter([...own, ...shared, ...after])});
        else
            before.push(sheet);
    }
    return [...before, ...own, ...after];
}

/** Names a project's images as the level in `file` would.
 * @type {(project: Json, file: string) => void} */
function rebaseImages({tilesets, types}, file) {
    for (const type of Object.values(types ?? {}))
        if (typeof type?.sprite === "string")
            type.sprite = {image: type.sprite};
    const sheets = /** @type {Json[]} */ (tilesets ?? []);
    const sprites = Object.values(types ?? {}).map(type => type?.sprite);
    for (const picture of [...sheets, ...sheets.flatMap(sheet => Object.values(sheet.tiles ?? {})), ...sprites])
        if (picture?.image)
            picture.image = pathSeenFrom(picture.image, file);
}

/** @param {string | Uint8Array} text
 * @param {string | Uint8Array} projectText
 * @param {string} file what the project calls the level's
 * @returns {Json} */
export function describeLevel(text, projectText = "{}", file = "") {
    const root = parseJson(text), level = Array.isArray(root) ? {grid: root} : root, project = parseJson(projectText);
    rebaseImages(project, file);
    level.tile_size ??= 16;
    level.solid_tiles = [...new Set([...level.solid_tiles ?? [], ...project.solid_tiles ?? []])].sort((a, b) => a - b);
    for (const key of ["tiles", "types"].filter(key => project[key]))
        level[key] = {...project[key], ...level[key]};
    if (level.tilesets || project.tilesets)
        level.tilesets = withSharedSheets(sheetsOf(level, level), sheetsOf(project, level));
    level.layers?.sort((/** @type {Json} */ a, /** @type {Json} */ b) => (a.front ? 1 : 0) - (b.front ? 1 : 0));
    return level;
}
