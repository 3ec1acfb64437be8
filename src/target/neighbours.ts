/** No browser game loads these, and they are what a Downloads folder or a desktop holds. */
const PERSONAL =
  /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|pages|numbers|eml|msg|mbox|pst|vcf|ics|ofx|qfx|pem|key|ppk|p12|pfx|kdbx|ovpn|gpg|env|sql|har)$|(^|\/)id_(rsa|dsa|ecdsa|ed25519)$/i;
const CODE = /\.([cm]?js|css|wasm|map)(\.br|\.gz)?$/i;

/** What a lone HTML file may do with the files around it, which need not be its own. Paths are relative to its folder. */
export class Neighbours {
  /** Awaited before a file is given out that may be a game's asset, or the user's photo or notes. */
  beforeRead: () => Promise<void> = async () => {};
  readonly #page: string;

  constructor(page: string) {
    this.#page = page.normalize();
  }

  async admit(path: string): Promise<boolean> {
    if (PERSONAL.test(path)) return false;
    if (path.normalize() !== this.#page && !CODE.test(path)) await this.beforeRead();
    return true;
  }
}
