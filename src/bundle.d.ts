/** A browser script or style sheet, bundled to a string by scripts/build.js. */
declare module '*?bundle' {
  const text: string;
  export default text;
}

/** The same, not minified: for a script that users add to their own pages. */
declare module '*?readable' {
  const text: string;
  export default text;
}
