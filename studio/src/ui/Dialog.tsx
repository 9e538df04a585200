import { useEffect, useState } from "react";
import { type Question, set, useStudio } from "../state/store";
import { Button } from "./controls";

function Asking({ question }: { question: Question }) {
  const [input, setInput] = useState(question.input ?? "");
  const [first, ...others] = question.choices;
  return (
    <dialog
      ref={(dialog) => void (dialog?.open || dialog?.showModal())}
      onCancel={() => question.answer(undefined, input)}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          question.answer(first, input);
        }}
      >
        <h2>{question.title}</h2>
        <p>{question.text}</p>
        {question.input !== undefined && (
          <input
            className="entry"
            aria-label="File name"
            value={input}
            onChange={(event) => setInput(event.target.value)}
          />
        )}
        <footer>
          <button type="submit" className="button worded primary">
            {first}
          </button>
          {others.map((choice) => (
            <Button key={choice} label={choice} run={() => question.answer(choice, input)} />
          ))}
          <Button label="Cancel" run={() => question.answer(undefined, input)} />
        </footer>
      </form>
    </dialog>
  );
}

export function Dialog() {
  const question = useStudio((state) => state.question);
  return question && <Asking key={question.title} question={question} />;
}

export function Notice() {
  const notice = useStudio((state) => state.notice);
  useEffect(() => {
    const timer = notice && setTimeout(() => set({ notice: null }), notice.bad ? 8000 : 2500);
    return () => clearTimeout(timer ?? undefined);
  }, [notice]);
  return (
    notice && (
      <output className={`notice${notice.bad ? " bad" : ""}`} role={notice.bad ? "alert" : undefined}>
        {notice.text}
      </output>
    )
  );
}
