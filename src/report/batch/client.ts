const body = document.querySelector('tbody') as HTMLTableSectionElement;
const search = document.querySelector('input') as HTMLInputElement;
const shown = document.querySelector('output') as HTMLOutputElement;
const toggles = [...document.querySelectorAll<HTMLButtonElement>('.filters button')];
const headings = [...document.querySelectorAll('th')];
const rows = [...body.rows];
const { compare } = new Intl.Collator(undefined, { numeric: true });

/** The sort and the filters live in the address, so that Back, a reload and a copied link keep them. */
const viewInAddress = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

function filter(view: URLSearchParams): void {
  const words = (view.get('find') ?? '').toLowerCase().split(/\s+/);
  const verdicts = view.getAll('verdict');
  for (const toggle of toggles) toggle.ariaPressed = String(verdicts.includes(toggle.value));
  const pressed = toggles.filter(({ ariaPressed }) => ariaPressed === 'true');
  for (const row of rows) {
    const text = row.textContent.toLowerCase();
    const hasVerdict = pressed.length === 0 || verdicts.includes(row.dataset.verdict ?? '');
    row.hidden = !hasVerdict || !words.every((word) => text.includes(word));
  }
  shown.value = `${rows.filter(({ hidden }) => !hidden).length} of ${rows.length} shown`;
}

function sort(view: URLSearchParams): void {
  const column = headings.findIndex(({ textContent }) => textContent === view.get('sort'));
  const order = view.get('order') === 'descending' ? 'descending' : 'ascending';
  for (const heading of headings) heading.ariaSort = heading.cellIndex === column ? order : null;
  const keyOf = ({ cells }: HTMLTableRowElement) => cells[column]?.dataset.key ?? cells[column]?.textContent ?? '';
  body.append(...rows.toSorted((a, b) => (order === 'ascending' ? 1 : -1) * compare(keyOf(a), keyOf(b))));
}

function show(view: URLSearchParams): void {
  filter(view);
  // A report hands the view back through its link to this page.
  for (const link of body.querySelectorAll<HTMLAnchorElement>('.game a')) link.search = `${view}`;
}

function change(edit: (view: URLSearchParams) => void): URLSearchParams {
  const view = viewInAddress();
  edit(view);
  history.replaceState(null, '', `#${view}`);
  show(view);
  return view;
}

function restore(): void {
  const view = viewInAddress();
  search.value = view.get('find') ?? '';
  sort(view);
  show(view);
}

search.addEventListener('input', () => change((view) => view.set('find', search.value)));
for (const heading of headings) {
  const edit = (view: URLSearchParams): void => {
    view.set('sort', heading.textContent);
    view.set('order', heading.ariaSort === 'ascending' ? 'descending' : 'ascending');
  };
  heading.addEventListener('click', () => sort(change(edit)));
}
for (const toggle of toggles) {
  const edit = (view: URLSearchParams): void =>
    view[toggle.ariaPressed === 'true' ? 'delete' : 'append']('verdict', toggle.value);
  toggle.addEventListener('click', () => change(edit));
}
addEventListener('hashchange', restore);
restore();
