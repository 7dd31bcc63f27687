// A value that the referee owns and the user changes.

import { useState } from "./preact.js";

/**
 * Shows the user's value in place of `value` until a snapshot says what came of it. `send` makes the tap.
 * `preview` shows a value without sending it, and must be followed by a `commit`.
 */
export function useDraft(value, send) {
  const [draft, setDraft] = useState(/** @type {{ value: any } | null} */ (null));
  return {
    shown: draft ? draft.value : value,
    preview: (value) => setDraft({ value }),
    async commit(value) {
      const sent = { value };
      setDraft(sent);
      await send(value);
      setDraft((latest) => (latest === sent ? null : latest));
    },
  };
}
