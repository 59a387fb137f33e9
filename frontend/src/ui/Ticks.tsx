/** Ticks draws the parts of a sentence that stand between backticks as code. */
export function Ticks({ children }: { children: string }) {
  return [...children.split(/`([^`\n]+)`/).entries()].map(([position, part]) =>
    position % 2 ? (
      <code key={position} className="font-mono text-sm">
        {part}
      </code>
    ) : (
      part
    ),
  );
}
