/** Ends a message with a full stop, unless the text that it quotes has brought its own. */
export function asSentence(message: string): string {
  return /[.!?]$/.test(message) ? message : `${message}.`;
}
