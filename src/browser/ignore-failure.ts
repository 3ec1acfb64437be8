/** For a command whose failure only means that its tab or worker has gone. */
export function ignoreFailure(command: Promise<unknown> | undefined): void {
  command?.catch(() => {});
}
