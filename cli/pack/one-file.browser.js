// Answers the page's requests from the files inside it. Their addresses are on a host that cannot exist.
{
  const { origin, files } = JSON.parse(document.currentScript.previousElementSibling.text);
  document.currentScript.previousElementSibling.remove();

  /** A packed file's data: URL, null if it is missing, and undefined for an address elsewhere. */
  const packed = (address) => {
    const url = URL.canParse(address, document.baseURI) && new URL(address, document.baseURI);
    return url?.origin === origin ? (files[decodeURIComponent(url.pathname)] ?? null) : undefined;
  };

  const download = window.fetch;
  window.fetch = async (request, options) => {
    const file = packed(request.url ?? request);
    if (file === undefined) return download(request, options);
    return file ? download(file) : new Response(null, { status: 404, statusText: 'Not Packed' });
  };

  const { open } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (method, address, ...rest) {
    return open.call(this, method, packed(address) ?? address, ...rest);
  };

  for (const { prototype } of [HTMLImageElement, HTMLMediaElement, HTMLScriptElement]) {
    const { set } = Object.getOwnPropertyDescriptor(prototype, 'src');
    Object.defineProperty(prototype, 'src', {
      set(address) {
        set.call(this, packed(address) ?? address);
      },
    });
  }

  window.Audio = new Proxy(Audio, {
    construct: (type, addresses) => new type(...addresses.map((address) => packed(address) ?? address)),
  });

  // Under the page's <base>, a link to a fragment would leave the page.
  addEventListener('click', (event) => {
    const fragment = event.target.closest?.('a[href^="#"]')?.getAttribute('href');
    if (!fragment || event.defaultPrevented) return;
    event.preventDefault();
    location.hash = fragment;
  });
}
