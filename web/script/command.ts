// A command line as words, as text and as the address's fragment. What the words mean is the library's business.

/** Before a search's command line, it opens a practice. Only the page knows it. */
export const PRACTISE = "practise";

export function split(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

export function join(words: string[]): string {
  const quoted = (word: string) => word.replace(/[^"]+|"/g, (part) => (part === '"' ? `'"'` : `"${part}"`)) || '""';
  return words.map((word) => (/^[\p{L}\p{N}_.,=/:-]+$/u.test(word) ? word : quoted(word))).join(" ");
}

export function toFragment(words: string[]): string {
  const readable = (code: string) => (code === "%20" ? "+" : decodeURIComponent(code));
  return `#${encodeURIComponent(join(words)).replace(/%(20|2C|2F|3D)/g, readable)}`;
}

export function fromFragment(fragment: string): string[] {
  // Unlike `decodeURIComponent`, this takes a link that a chat has cut short.
  const query = new URLSearchParams(`line=${fragment.slice(1).replaceAll("&", "%26")}`);
  return withoutProgram(split(query.get("line") ?? ""));
}

export function withoutProgram(words: string[]): string[] {
  return words[0] === "search" ? words.slice(1) : words;
}

const isFlag = (word: string, flag: string) => word === flag || word.startsWith(`${flag}=`);

export function has(words: string[], flag: string): boolean {
  return words.some((word) => isFlag(word, flag));
}

/** What is given to each use of a flag that takes a value. */
export function valuesOf(words: string[], flag: string): string[] {
  return words.flatMap((word, index) => {
    if (word === flag) {
      return words.slice(index + 1, index + 2);
    }
    return isFlag(word, flag) ? [word.slice(flag.length + 1)] : [];
  });
}

export function withValues(words: string[], flag: string, values: string[]): string[] {
  const others = words.filter((word, index) => !isFlag(word, flag) && words[index - 1] !== flag);
  return [...others, ...values.flatMap((value) => (value.startsWith("-") ? [`${flag}=${value}`] : [flag, value]))];
}

export function withoutSwitch(words: string[], flag: string): string[] {
  return words.filter((word) => word !== flag);
}
