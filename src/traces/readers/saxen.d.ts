// The part of saxen's interface that is used here. It has no types of its own.
declare module "saxen" {
  type Unescape = (text: string) => string;

  export class Parser {
    on(
      event: "openTag",
      listener: (name: string, attributes: () => Record<string, string>, decode: Unescape) => void,
    ): this;
    on(event: "closeTag", listener: (name: string) => void): this;
    on(event: "text", listener: (text: string, decode: Unescape) => void): this;
    on(event: "cdata", listener: (text: string) => void): this;
    write(xml: string): this;
    end(): unknown;
  }
}
