/** For a command whose failure only means that its tab or worker has gone. */
export function tell(command: Promise<unknown> | undefined): void {
  command?.catch(() => {});
}
