export type Absences = Record<string, never>;
