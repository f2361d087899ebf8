// On a phone the sidebar covers the page, so it closes once something in it has been chosen.
window.closesSidebar ??= document.addEventListener("click", (event) => {
  const chosen = event.target.closest('[data-testid="stSidebarNav"] a, [class*="st-key-go_"] button');
  if (chosen && matchMedia("(max-width: 768px)").matches) {
    const closer = '[data-testid="stSidebarCollapseButton"] button[aria-expanded="true"]';
    setTimeout(() => document.querySelector(closer)?.click(), 100);
  }
}) ?? true;
