const [LOADER, CHUNK] = ['\0loader:', '\0chunk:'];

/** A plugin that puts each library which our code loads with `require()` in a file of its own, read only then. */
export function requiredApart(prefix) {
  return {
    name: 'required-apart',
    enforce: 'pre',
    resolveId(source, importer, { kind }) {
      if (source.startsWith(CHUNK)) return source;
      if (importer?.startsWith(LOADER)) return { id: source, external: true };
      return kind === 'require-call' && !importer.includes('node_modules') ? LOADER + source : null;
    },
    load(id) {
      // A named export has the same shape whether the library is CommonJS or not, and shared with another chunk or not.
      if (id.startsWith(CHUNK)) return `export * as library from '${id.slice(CHUNK.length)}';`;
      if (!id.startsWith(LOADER)) return null;
      const library = id.slice(LOADER.length);
      const fileName = `${prefix}-${library}.cjs`;
      this.emitFile({ type: 'chunk', id: CHUNK + library, fileName, preserveSignature: 'strict' });
      return `module.exports = require('./${fileName}').library;`;
    },
  };
}
