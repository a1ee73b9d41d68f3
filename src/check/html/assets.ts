// The report's style and its one script. Where a host forbids scripts, only the filters are lost.

export const STYLE = `
:root{color-scheme:light dark;--page:#f5f6f8;--card:#fff;--ink:#1b1f27;--soft:#555d6b;--line:#d9dde4;--failed:#b3261e;--passed:#146c2e;--error:#8a4b00;--link:#0b57d0}
@media(prefers-color-scheme:dark){:root{--page:#12151b;--card:#1c2029;--ink:#e8eaef;--soft:#a9b1bf;--line:#353c4a;--failed:#ff9d94;--passed:#7fdc98;--error:#ffc46b;--link:#a8c7fa}}
*{box-sizing:border-box}[hidden]{display:none!important}
body{margin:0 auto;max-width:1280px;padding:clamp(12px,3vw,32px);background:var(--page);color:var(--ink);font:16px/1.5 system-ui,sans-serif;overflow-wrap:anywhere}
h1{margin:0;font-size:1.7rem}h2{margin:28px 0 8px;font-size:1.2rem}h3{margin:0;font-size:1rem;font-weight:400;white-space:pre-wrap}p{margin:4px 0}
ul{margin:0;padding:0;list-style:none}a{color:var(--link)}small,.note,dt,.reported,.accepted{color:var(--soft)}
.failed,.failing{color:var(--failed)}.passed{color:var(--passed)}.error{color:var(--error)}
:focus-visible{outline:3px solid var(--link);outline-offset:2px}
code{font:13px/1.5 ui-monospace,monospace;white-space:pre-wrap}
form{display:flex;flex-wrap:wrap;gap:4px 12px;align-items:end;margin-top:16px;padding:6px 0;background:var(--page)}
@media(min-width:760px){form{position:sticky;top:0;z-index:2}.card,h2{scroll-margin-top:110px}}
form label{display:grid;flex:1 1 110px;min-width:0;font-size:14px}form label:first-child{flex:3 1 200px}form p{flex-basis:100%;margin:0;min-height:1.5em}
button{height:40px;padding:0 14px;border:1px solid var(--soft);border-radius:6px;background:var(--card);color:inherit;font:inherit}
input[type=search],select{width:100%;height:40px;padding:0 8px;border:1px solid var(--soft);border-radius:6px;background:var(--card);color:inherit;font:16px system-ui,sans-serif}
.card{margin-top:8px;padding:10px clamp(10px,2vw,16px);background:var(--card);border:1px solid var(--line);border-radius:10px}
summary{padding:3px 0;cursor:pointer}
dl{display:grid;grid-template-columns:max-content minmax(0,1fr);gap:2px 12px;align-items:baseline;margin:4px 0}dt{font-size:14px}dd{margin:0}dd code{display:block}
.places li{padding:3px 0}.places a{display:inline-block}
.split{display:flex;flex-wrap:wrap;gap:20px;align-items:flex-start;margin-top:12px}
.shots{flex:3 1 420px;min-width:0}.shots.tall{flex:0 1 340px}.words{flex:2 1 320px;min-width:0}
.shots:has([value=large]:checked){flex-basis:100%;overflow:auto}.shots:has([value=large]:checked) .shot{width:max-content}
.shots:not(:has([value=outlines]:checked)) .box{display:none}
.shot{position:relative;margin-bottom:12px;outline:1px solid var(--line);background:#fff}.shot img{display:block;width:100%;height:auto}
.box{position:absolute;border:2px solid #d6006e}
.box::before,.number{padding:0 6px;background:#d6006e;color:#fff;font-size:13px;font-weight:700}
.box::before{content:attr(data-number);display:block;width:max-content;margin-left:calc(var(--beside)*28px)}.number{margin-right:6px;border-radius:4px}
.words li{padding:8px 0;border-bottom:1px solid var(--line);white-space:pre-wrap}
fieldset{min-width:0;margin:0 0 12px;padding:0;border:0}legend{padding:0;color:var(--soft);font-size:14px}
.shots label{display:inline-flex;gap:4px;align-items:center;min-height:40px;margin-right:12px;cursor:pointer}.shots input{width:18px;height:18px}
.shot .marks{position:absolute;top:0;background:#fffc}
fieldset:not(:has([value=before]:checked)) .before,fieldset:has([value=before]:checked) .after,
fieldset:not(:has([value=difference]:checked)) .marks,fieldset:not(:has([value=after]:checked)) .box{display:none}`;

export const SCRIPT = `
const form = document.querySelector('form');
const texts = new Map();
const textOf = (node) => texts.get(node) ?? texts.set(node, node.textContent.toLowerCase()).get(node);
function filter() {
  const wanted = Object.fromEntries(new FormData(form));
  const words = wanted.text.toLowerCase().split(' ');
  const has = ({ dataset }, ...names) => names.every((name) => !wanted[name] || dataset[name].split('\\n').includes(wanted[name]));
  const fits = (node, text) => has(node, 'status', 'category') && words.every((word) => text.includes(word));
  const cards = [...document.querySelectorAll('.card')];
  for (const card of cards) {
    // A page matches by its heading, or by one of its problems alone.
    const heading = textOf(card.id ? card.firstElementChild : card);
    const items = [...card.querySelectorAll('li[data-status]')];
    const isWhole = fits(card, heading);
    for (const item of items) item.hidden = !isWhole && !fits(item, heading + textOf(item));
    card.hidden = !has(card, 'view', 'page') || !(isWhole || items.some((item) => !item.hidden));
  }
  for (const section of document.querySelectorAll('section')) {
    const [shown, all] = ['.card:not([hidden])', '.card'].map((selector) => section.querySelectorAll(selector).length);
    const count = section.querySelector('h2 span');
    count.dataset.all ??= count.textContent;
    count.textContent = shown === all ? count.dataset.all : shown + ' of ' + all;
    section.hidden = !shown;
  }
  const shown = cards.filter((card) => !card.hidden).length;
  form.querySelector('p').textContent = Object.values(wanted).some(Boolean) ? shown + ' of ' + cards.length + ' entries match.' : '';
}
function reveal(hash) {
  const page = document.getElementById(hash.slice(1));
  if (!(page instanceof HTMLDetailsElement)) return;
  if (page.hidden) form.reset(), filter();
  page.open = true;
  page.firstElementChild.focus({ preventScroll: true });
  page.scrollIntoView();
}
form.hidden = false;
form.addEventListener('input', filter);
form.addEventListener('reset', () => setTimeout(filter));
// After Back, the browser fills the form in again only now.
addEventListener('pageshow', () => setTimeout(filter));
form.addEventListener('submit', (event) => event.preventDefault());
addEventListener('click', ({ target }) => target.hash && setTimeout(reveal, 0, target.hash));
addEventListener('DOMContentLoaded', () => (filter(), reveal(location.hash)));
`;
