import { call, queries, queryOf } from "../../api";
import type { Content, Stage } from "../../api/generated";
import { useEdit } from "../unsaved";
import { DocumentEditor } from "./DocumentEditor";
import { PaperForm } from "./PaperForm";

interface EditorProps {
  ticketKey: string;
  stage: Stage;
  onClose: () => void;
  onCompare: () => void;
}

/** Editor changes the latest version of a planning document. */
export function Editor({ ticketKey: key, stage, ...rest }: EditorProps) {
  const { topic, locked, redoes, versions } = stage;
  const [unsaved, setUnsaved] = useEdit(key, topic);
  const latest = versions.at(-1);
  if (!latest) return null;
  const { number, yaml, spec, diagnosis, blueprint } = latest;
  return (
    <DocumentEditor<Content>
      {...rest}
      noun={topic}
      owner={key}
      latest={{ number, yaml, content: { spec, diagnosis, blueprint } }}
      unsaved={unsaved}
      setUnsaved={setUnsaved}
      locked={locked}
      redoes={redoes}
      send={(edit, check_only) => call("SavePaper", { key, topic, ...edit, check_only })}
      onSaved={() => queries.invalidateQueries(queryOf("Stage", { key, topic }))}
      form={
        topic === "interview"
          ? undefined
          : (content, problems, onChange) => (
              <PaperForm stage={stage} content={content} problems={problems} onChange={onChange} />
            )
      }
    />
  );
}
