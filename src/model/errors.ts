export type ErrorCode =
  'usage' | 'target' | 'browser' | 'step' | 'hang' | 'reloads' | 'crash' | 'timeout' | 'interrupted' | 'output';

/** An expected failure. Its message is one line that names the cause and the next step. */
export class AuditError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const hasCode = (error: unknown, code: ErrorCode): boolean => error instanceof AuditError && error.code === code;

export const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
export const interrupted = (): AuditError => new AuditError('interrupted', 'The audit was interrupted.');
