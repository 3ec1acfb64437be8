/** A browser script or style sheet, bundled to a string by scripts/build.js. */
declare module '*?bundle' {
  const text: string;
  export default text;
}
