// Enables the button of each `.copyable` block. Without the clipboard API, it only selects the text.
for (const button of document.querySelectorAll(".copyable button")) {
  const [block, label] = [button.previousElementSibling, button.textContent];
  button.hidden = false;
  button.onclick = async () => {
    getSelection().selectAllChildren(block);
    const isCopied = await navigator.clipboard?.writeText(block.textContent).then(() => true, () => false);
    if (!isCopied) return;
    button.textContent = button.dataset.copied;
    setTimeout(() => (button.textContent = label), 1500);
  };
}
