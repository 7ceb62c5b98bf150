import { StreamLanguage } from "@codemirror/language";

const OPCODES = "dat mov add sub mul div mod jmp jmz jmn djn spl slt cmp seq sne nop ldp stp";
const DIRECTIVES = "org end equ for rof pin";
const KEYWORDS = new Set(`${OPCODES} ${DIRECTIVES}`.split(" "));

/** Enough of Redcode to colour it. */
export const redcode = StreamLanguage.define({
  languageData: { commentTokens: { line: ";" } },
  token(stream) {
    if (stream.eatSpace()) return null;
    if (stream.match(/^;.*/)) return "comment";
    if (stream.match(/^\d+/)) return "number";
    if (stream.match(/^\.(ab|ba|[abfxi])\b/i)) return "keyword";
    if (stream.match(/^\w+/))
      return KEYWORDS.has(stream.current().toLowerCase()) ? "keyword" : null;
    return /[#$@*<>{}]/.test(stream.next() ?? "") ? "atom" : null;
  },
});
