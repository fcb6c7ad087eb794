/** The path of the first field that has the wrong type, such as `.status.conditions[2]`; undefined if there is none. */
export type Shape = (value: unknown) => string | undefined;

const when =
  (holds: (value: unknown) => boolean): Shape =>
  (value) =>
    holds(value) ? undefined : '';

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const text = when((value) => typeof value === 'string');
export const number = when((value) => typeof value === 'number');
export const flag = when((value) => typeof value === 'boolean');
/** A quantity, a count or a percentage. */
export const amount = when(
  (value) => typeof value === 'number' || (typeof value === 'string' && /^[-+.\d]/.test(value)),
);
export const truth = when((value) => value === 'True' || value === 'False' || value === 'Unknown');

export const listOf =
  (item: Shape): Shape =>
  (value) => {
    if (!Array.isArray(value)) return '';
    for (let index = 0; index < value.length; index++) {
      const fault = item(value[index]);
      if (fault !== undefined) return `[${index}]${fault}`;
    }
    return undefined;
  };

export const mapOf =
  (item: Shape): Shape =>
  (value) => {
    if (!isRecord(value)) return '';
    for (const key in value) {
      const fault = value[key] === undefined ? undefined : item(value[key]);
      if (fault !== undefined) return `.${key}${fault}`;
    }
    return undefined;
  };

/** Fields that are not `required` may be absent or null, and those that are not named may be anything. */
export function record(fields: Record<string, Shape>, ...required: string[]): Shape {
  const shapes = new Map(Object.entries(fields));
  return (value) => {
    if (!isRecord(value)) return '';
    for (const key of required) if (value[key] == null) return `.${key}`;
    for (const key in value) {
      const field = value[key];
      const fault = field == null ? undefined : shapes.get(key)?.(field);
      if (fault !== undefined) return `.${key}${fault}`;
    }
    return undefined;
  };
}

export const each = (shape: Shape, ...names: string[]): Record<string, Shape> =>
  Object.fromEntries(names.map((name) => [name, shape]));

export const texts = (...names: string[]): Record<string, Shape> => each(text, ...names);

export const records = (fields: Record<string, Shape>, ...required: string[]): Shape =>
  listOf(record(fields, ...required));
