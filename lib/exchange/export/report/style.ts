/** The app's palette, spelled for older browsers and mail viewers too. */
export const STYLE = `
:root { color-scheme: light dark; --canvas: #fafafa; --surface: #fff; --subtle: #f0f0f0; --stage: #e4e4e4; --line: #e2e2e2;
  --ink: #171717; --muted: #616161; --good: #15703c; --good-soft: #e3f4e9; --warn: #8a5200; --warn-soft: #fcf0d6;
  --bad: #b9252b; --bad-soft: #fdeeee; }
@media screen and (prefers-color-scheme: dark) {
  :root { --canvas: #111; --surface: #191919; --subtle: #292929; --stage: #242424; --line: #2e2e2e; --ink: #ededed;
    --muted: #a6a6a6; --good: #62d08d; --good-soft: #14291c; --warn: #eab959; --warn-soft: #2d2310; --bad: #ff9090;
    --bad-soft: #351819; }
}
* { box-sizing: border-box; margin: 0; min-width: 0; }
body { max-width: 70rem; margin: auto; padding: clamp(1.5rem, 6vw, 4rem) clamp(1rem, 4vw, 2rem); background: var(--canvas);
  color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: clamp(1.75rem, 5vw, 2.5rem); line-height: 1.15; letter-spacing: -0.025em; font-weight: 650; }
h2 { font-size: 1.2rem; letter-spacing: -0.01em; font-weight: 600; }
h3 { display: flex; gap: 0.5rem; font-size: 0.9rem; font-weight: 600; }
header { display: grid; gap: 0.6rem; }
section { display: grid; gap: 0.5rem; margin-top: 3rem; }
footer { margin-top: 3rem; padding-top: 1rem; border-top: 1px solid var(--line); font-size: 0.8rem; }
ol, ul { padding: 0; list-style: none; }
dl { display: flex; flex-wrap: wrap; gap: 1rem 2.75rem; margin-top: 1.25rem; padding: 1.1rem 0; border-block: 1px solid var(--line); }
dt { color: var(--muted); font-size: 0.8rem; }
dd { font-size: 1.35rem; font-weight: 600; letter-spacing: -0.01em; }
b { font-weight: 600; }
.muted { color: var(--muted); font-weight: 400; }
.text { white-space: pre-line; }
.brief { max-width: 46rem; font-size: 1.1rem; }
.brief p, .brief pre { margin-bottom: 0.4rem; white-space: pre-line; }
.brief ul, .brief ol { margin-bottom: 0.4rem; padding-inline-start: 1.4rem; list-style: revert; }
.headline { margin-top: 0.5rem; font-size: 1.2rem; font-weight: 600; }
.cut { margin-top: 0.5rem; padding-top: 0.4rem; border-top: 2px dashed var(--muted); font-weight: 600; }
.badge { display: inline-block; padding: 0.1em 0.65em; border-radius: 1em; background: var(--subtle); font-size: 0.92em; font-weight: 500; }
.badge::first-letter { text-transform: uppercase; }
.good { background: var(--good-soft); color: var(--good); }
.warn { background: var(--warn-soft); color: var(--warn); }
.bad { background: var(--bad-soft); color: var(--bad); }
.card:not(.picture) { overflow: hidden; border: 1px solid var(--line); border-radius: 10px; background: var(--surface); }
.featured, .cards, .pairs { margin-top: 0.5rem; }
.featured { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 22rem), 1fr)); }
.cards { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, 14rem), 1fr)); }
figcaption { padding: 0.7rem 1rem; font-weight: 600; }
.picture { position: relative; display: grid; place-items: center; background: var(--stage); color: var(--muted); font-size: 0.75rem; text-align: center; }
.picture img { position: absolute; inset: 0; width: 100%; height: 100%; object-fit: contain; }
.picture.large { width: 100%; aspect-ratio: 4 / 3; max-height: 34rem; }
.picture.card { aspect-ratio: 4 / 3; }
.picture.small { flex: none; width: 3.5rem; height: 3.5rem; overflow: hidden; border-radius: 6px; }
.caption { display: grid; gap: 0.45rem; padding: 0.8rem; font-size: 0.78rem; }
.tally { display: flex; justify-content: space-between; gap: 0.5rem; }
.rank { flex: none; color: var(--muted); font-variant-numeric: tabular-nums; }
.bar { height: 4px; border-radius: 2px; background: var(--subtle); }
.bar span { display: block; height: 100%; border-radius: inherit; background: var(--ink); }
.pairs li { display: grid; grid-template-columns: 1fr 5.5rem 1fr 1fr; gap: 0.5rem 1rem; align-items: center; padding: 0.75rem 1rem; font-size: 0.875rem; }
.pairs li + li { border-top: 1px solid var(--line); }
.side { display: flex; gap: 0.75rem; align-items: center; font-weight: 500; }
.relation { color: var(--muted); text-align: center; }
.details { font-size: 0.8rem; }
.sources li { display: grid; grid-template-columns: 15rem 1fr; gap: 0.5rem 1rem; align-items: center; padding: 0.75rem 1rem; }
.sources li + li, tr + tr { border-top: 1px solid var(--line); }
.lane { display: grid; grid-template-columns: 3rem 1fr 5.5rem 7.5rem; gap: 0 0.75rem; align-items: center; font-size: 0.82rem; font-variant-numeric: tabular-nums; }
.track { position: relative; height: 1.4rem; background: linear-gradient(var(--line), var(--line)) center / 100% 1px no-repeat, linear-gradient(var(--muted), var(--muted)) center / 1px 100% no-repeat; }
.reach, .dot { position: absolute; top: 50%; height: 8px; margin-top: -4px; border-radius: 4px; background: var(--ink); }
.reach { opacity: 0.22; }
.dot { width: 8px; margin-left: -4px; }
.card.scrolls { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.82rem; overflow-wrap: normal; }
th, td { padding: 0.5rem 0.75rem; text-align: left; }
td { white-space: nowrap; }
@media (max-width: 44rem) {
  .sources li { grid-template-columns: 1fr; }
  .lane { grid-template-columns: 3rem 1fr 1fr; }
  .track { order: 1; grid-column: 1 / -1; }
  .pairs li { grid-template-columns: 1fr auto 1fr; }
  .side { flex-direction: column; gap: 0.25rem; text-align: center; }
  .details { grid-column: 1 / -1; text-align: center; }
}
@media print { * { print-color-adjust: exact; } li, figure { break-inside: avoid; } h2 { break-after: avoid; } }
`;
