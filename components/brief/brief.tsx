import clsx from "clsx";
import { memo, type ReactNode } from "react";
import Markdown, { type Components } from "react-markdown";
import type { Briefing } from "@/lib/api/client/batches";
import { renditionUrl } from "@/lib/api/client/images";
import { fileNamedBy, isReadAsMarkdown } from "@/lib/contract/brief-links";

// react-markdown shows raw HTML as text. An image is drawn only from a reference, so nothing is loaded from elsewhere.

const NONE: Briefing["references"] = [];
/** More than the few lines that are ever shown of it. */
const LINE_LENGTH = 1000;

const Heading = ({ children }: { children?: ReactNode }): ReactNode => <p className="font-semibold">{children}</p>;
const HEADINGS = { h1: Heading, h2: Heading, h3: Heading, h4: Heading, h5: Heading, h6: Heading };

interface Props {
  text: string;
  references?: Briefing["references"];
  className?: string;
}

export const Brief = memo(function Brief({ text, references = NONE, className }: Props): ReactNode {
  const components: Components = {
    ...HEADINGS,
    img({ src, alt }) {
      const file = typeof src === "string" ? fileNamedBy(src) : null;
      const reference = references.find((other) => other.file === file && other.width > 0);
      if (!reference) return alt;
      return (
        <img
          src={renditionUrl(reference.url, "thumb")}
          alt={alt || reference.label}
          className="my-1 block max-h-32 rounded-md"
        />
      );
    },
    a({ href = "", children }) {
      if (!/^https?:/i.test(href)) return children;
      return (
        <a href={href} target="_blank" rel="noreferrer" className="link">
          {children}
        </a>
      );
    },
  };
  return (
    <div dir="auto" className={clsx("markdown wrap-anywhere", className)}>
      {isReadAsMarkdown(text) ? <Markdown components={components}>{text}</Markdown> : <p>{text}</p>}
    </div>
  );
});

const IN_A_LINE: Components = {
  img: ({ alt }) => alt,
  li: ({ children }) => <> · {children}</>,
};

/** The start of a brief as running text, for a card or a heading. */
export const BriefLine = memo(function BriefLine({ text }: Pick<Props, "text">): ReactNode {
  return (
    <bdi>
      <Markdown allowedElements={["strong", "em", "code", "img", "li"]} unwrapDisallowed components={IN_A_LINE}>
        {text.slice(0, LINE_LENGTH)}
      </Markdown>
    </bdi>
  );
});
