/** The part of the input devices that lives in the page. */
export interface DeviceCalls {
  /** Resolves after a real frame, which is when the browser scrolls and tells the page's observers. */
  awaitRendering(): Promise<void>;
  /** The browser drops a touch until a real frame has told it where the listeners are. */
  awaitTouchListeners(): Promise<void>;
  /** Moves a mouse whose pointer is locked. */
  moveMouseBy(x: number, y: number): void;
  /** The first call plugs the gamepad in. */
  setGamepad(buttons: number[], axes: number[]): void;
  /** By its text or its value. Returns whether this document has it. */
  selectOption(selector: string, option: string): boolean;
  /** To an element, or to a number of pixels from the top. */
  scrollTo(place: string | number): void;
}
