// A job's constraints on the features of its nodes, such as intel&(fat|ssd).

export type Constraint = (features: readonly string[]) => boolean;

/** Slurm reads & and | from left to right. Counts and brackets are not modelled, so they give undefined. */
export function constraintOf(text: string): Constraint | undefined {
  if (/[*[\]]/.test(text) || text.length > 1000) return undefined;
  const tokens = text.match(/[&|,()]|[^&|,()\s]+/g) ?? [];
  return (features) => {
    let at = 0;
    const expression = (): boolean => {
      let [value, operator] = [true, "&"];
      while (at < tokens.length) {
        const token = tokens[at++];
        if (token === ")") break;
        if ("&|,".includes(token)) operator = token;
        else {
          const term = token === "(" ? expression() : features.includes(token);
          value = operator === "|" ? value || term : value && term;
        }
      }
      return value;
    };
    return expression();
  };
}
