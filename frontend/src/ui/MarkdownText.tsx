import clsx from "clsx";
import { memo } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { Link } from "./Link";
import { PastedImage } from "./PastedImage";

const isWeb = (url: unknown): url is string => typeof url === "string" && /^https?:\/\//i.test(url);

const components: Components = {
  a: ({ href, children }) => (isWeb(href) ? <Link href={href}>{children}</Link> : children),
  img: ({ src, alt }) => {
    if (typeof src === "string" && src.startsWith("image:")) return <PastedImage address={src} alt={alt} />;
    return isWeb(src) ? <Link href={src}>{alt || src}</Link> : alt;
  },
  input: ({ checked }) => <span>{checked ? "☑" : "☐"}</span>,
};

export const MarkdownText = memo(({ children, className }: { children: string; className?: string }) => (
  <div className={clsx("markdown", className)}>
    {/* Addresses pass untouched, because the components above allow only what they know. */}
    <ReactMarkdown remarkPlugins={[remarkGfm]} components={components} urlTransform={(url) => url}>
      {children}
    </ReactMarkdown>
  </div>
));
