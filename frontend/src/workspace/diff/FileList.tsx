import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef } from "react";
import type { DiffRequest } from "../../api/generated";
import { stepWithArrows } from "../../ui";
import { Tally } from "./Tally";
import { FILES, useDiffPage } from "./useDiff";

const NAME_HEIGHT = 28;

interface FileListProps {
  request: DiffRequest;
  count: number;
  current: number;
  onPick: (index: number) => void;
}

/** FileList names a diff's files. However many there are, it is one stop for Tab, and the arrows move within it. */
export function FileList({ request, count, current, onPick }: FileListProps) {
  const pane = useRef<HTMLElement>(null);
  const names = useVirtualizer({
    count,
    getScrollElement: () => pane.current,
    estimateSize: () => NAME_HEIGHT,
    paddingStart: 8,
    paddingEnd: 8,
    overscan: 8,
  });
  useEffect(() => names.scrollToIndex(current), [names, current]);
  const drawn = names.getVirtualItems();
  const tabStop = drawn.some(({ index }) => index === current) ? current : names.range?.startIndex;
  return (
    <nav ref={pane} aria-label="Changed files" className="w-36 shrink-0 overflow-y-auto border-r @2xl:w-60">
      <div className="relative" style={{ height: names.getTotalSize() }}>
        {drawn.map(({ index, start }) => (
          <div key={index} className="absolute inset-x-2" style={{ top: start }}>
            <FileName
              request={request}
              index={index}
              current={index === current}
              tabbable={index === tabStop}
              onClick={() => onPick(index)}
            />
          </div>
        ))}
      </div>
    </nav>
  );
}

interface FileNameProps {
  request: DiffRequest;
  index: number;
  current: boolean;
  tabbable: boolean;
  onClick: () => void;
}

function FileName({ request, index, current, tabbable, onClick }: FileNameProps) {
  const file = useDiffPage(request, index).data?.files[index % FILES];
  if (!file) return <div className="m-2 h-3 rounded bg-mute" />;
  const slash = file.path.lastIndexOf("/");
  return (
    <button
      type="button"
      aria-label={file.path}
      aria-current={current || undefined}
      data-tip={file.path}
      className="flex h-7 w-full items-center gap-1.5 rounded-md px-2 text-left text-sm -outline-offset-2 hover:bg-mute aria-current:bg-mute"
      tabIndex={tabbable ? 0 : -1}
      onClick={onClick}
      onKeyDown={stepWithArrows}
    >
      <span className="truncate">{file.path.slice(slash + 1)}</span>
      <span className="w-0 flex-1 truncate text-dim">{file.path.slice(0, Math.max(slash, 0))}</span>
      <span className="hidden @2xl:block">
        <Tally {...file} />
      </span>
    </button>
  );
}
