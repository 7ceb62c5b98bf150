import { run } from "#arena";

// The function gives the action for each view, or undefined. The game's rules say what both hold.
run((view) => {
  const legal = view.legal ?? [];
  return legal[Math.floor(Math.random() * legal.length)];
});
