/** Plain text from the agent, whose only markup is a command between backticks. */
export function Words({ text }: { text: string }) {
  return text
    .split(/`([^`\n]+)`/)
    .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}
