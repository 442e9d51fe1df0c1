import type { ReactNode } from 'react';
import { Button } from './Button';
import { Dialog } from './Dialog';
import { createStore, useStore } from './store';

interface Question {
  title: string;
  body: ReactNode;
  /** The button that goes ahead shows this verb. */
  action: string;
}

const asked = createStore<(Question & { answer: (agreed: boolean) => void }) | null>(null);

/** Only what cannot be undone asks first. The question stays when the view that asked it goes. */
export function askToConfirm(question: Question): Promise<boolean> {
  asked.get()?.answer(false);
  return new Promise((answer) => asked.set({ ...question, answer }));
}

export function Confirmation(): ReactNode {
  const question = useStore(asked);
  if (!question) return null;
  const answer = (agreed: boolean) => (): void => {
    asked.set(null);
    question.answer(agreed);
  };
  return (
    <Dialog
      title={question.title}
      onClose={answer(false)}
      onSubmit={answer(true)}
      actions={
        <>
          <Button onClick={answer(false)}>Cancel</Button>
          <Button type="submit" variant="danger">
            {question.action}
          </Button>
        </>
      }
    >
      <div>{question.body}</div>
    </Dialog>
  );
}
