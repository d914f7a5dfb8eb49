// The pages are whole without this script. It adds the search and the buttons that copy.
'use strict';

const plain = text => text.toLowerCase().replace(/[-_.]+/g, '-');

function searchIn(list, input, status) {
  const packages = [...list.children].map((item, order) => ({
    item,
    order,
    name: plain(item.querySelector('a').textContent),
    text: plain(item.textContent),
    extensions: item.dataset.extensions.split('\n').filter(Boolean).map(label => ({label, text: plain(label)})),
    found: item.querySelector('.found'),
  }));

  // Lower is better; 0 is no match.
  function rank(each, words, extensions) {
    if (!words.every(word => each.text.includes(word) || each.extensions.some(it => it.text.includes(word)))) return 0;
    if (words.includes(each.name)) return 1;
    if (extensions.some(it => words.includes(it.text.split(' ')[0]))) return 2;
    if (words.some(word => each.name.includes(word))) return 3;
    return extensions.length ? 4 : 5;
  }

  function show() {
    const words = plain(input.value).split(/[\s/]+/).filter(Boolean);
    for (const each of packages) {
      const own = words.filter(word => !each.name.includes(word));
      const extensions = own.length ? each.extensions.filter(it => own.every(word => it.text.includes(word))) : [];
      extensions.sort((one, other) => one.text.indexOf(' ') - other.text.indexOf(' '));
      each.rank = rank(each, words, extensions);
      each.item.hidden = !each.rank;
      each.found.hidden = !extensions.length;
      const more = extensions.length > 5 ? ` and ${extensions.length - 5} more` : '';
      each.found.textContent = extensions.length ? `Has ${extensions.slice(0, 5).map(it => it.label).join(', ')}${more}` : '';
    }
    const shown = packages.filter(each => each.rank);
    shown.sort((one, other) => one.rank - other.rank || one.order - other.order);
    list.prepend(...shown.map(each => each.item));
    status.textContent = !words.length ? status.dataset.all
      : shown.length ? `${shown.length} of ${status.dataset.all}` : 'Nothing is found.';
  }

  input.form.hidden = false;
  input.value = new URLSearchParams(location.search).get('q') ?? '';
  input.addEventListener('input', () => {
    show();
    history.replaceState(null, '', input.value ? `?q=${encodeURIComponent(input.value)}` : location.pathname);
  });
  show();
}

function offerCopying(box) {
  const button = box.appendChild(document.createElement('button'));
  button.textContent = 'Copy';
  button.addEventListener('click', async () => {
    const lines = box.querySelector('pre');
    getSelection().selectAllChildren(lines);
    // A page that is served without HTTPS has no clipboard object.
    const copied = await (navigator.clipboard?.writeText(lines.textContent) ?? Promise.reject())
      .then(() => true, () => document.execCommand('copy'));
    button.textContent = copied ? 'Copied' : 'Selected';
    setTimeout(() => { button.textContent = 'Copy'; }, 1500);
  });
}

const list = document.getElementById('packages');
if (list) searchIn(list, document.getElementById('search'), document.getElementById('status'));
document.querySelectorAll('.load').forEach(offerCopying);
