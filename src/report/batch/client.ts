const body = document.querySelector('tbody') as HTMLTableSectionElement;
const search = document.querySelector('input') as HTMLInputElement;
const shown = document.querySelector('output') as HTMLOutputElement;
const toggles = [...document.querySelectorAll<HTMLButtonElement>('.filters button')];
const headings = [...document.querySelectorAll('th')];
const rows = [...body.rows];
const { compare } = new Intl.Collator(undefined, { numeric: true });

function filter(): void {
  const words = search.value.toLowerCase().split(/\s+/);
  const verdicts = toggles.filter(({ ariaPressed }) => ariaPressed === 'true').map(({ value }) => value);
  for (const row of rows) {
    const text = row.textContent.toLowerCase();
    const hasVerdict = verdicts.length === 0 || verdicts.includes(row.dataset.verdict ?? '');
    row.hidden = !hasVerdict || !words.every((word) => text.includes(word));
  }
  shown.value = `${rows.filter(({ hidden }) => !hidden).length} of ${rows.length} shown`;
}

function sortBy(heading: HTMLTableCellElement): void {
  const direction = heading.ariaSort === 'ascending' ? -1 : 1;
  for (const other of headings) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? 'ascending' : 'descending';
  const keyOf = ({ cells }: HTMLTableRowElement) => {
    const cell = cells[heading.cellIndex];
    return cell?.dataset.key ?? cell?.textContent ?? '';
  };
  body.append(...rows.toSorted((a, b) => direction * compare(keyOf(a), keyOf(b))));
}

search.addEventListener('input', filter);
for (const heading of headings) heading.addEventListener('click', () => sortBy(heading));
for (const toggle of toggles) {
  toggle.addEventListener('click', () => {
    toggle.ariaPressed = String(toggle.ariaPressed !== 'true');
    filter();
  });
}
filter();
