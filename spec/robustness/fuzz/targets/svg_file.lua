local anim = require "anim"
local files = require "spec.support.files"
local use = require "spec.robustness.fuzz.use"

local SHAPES = [[<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100" width="20mm" height="50%">
<rect id="a" x="1" y="2" width="30" height="4em" rx="3" ry="5%" font-size="12pt"/>
<circle cx="5" cy="6" r="7%" transform="rotate(30 1 2) skewX(10)" transform-origin="center"/>
<ellipse id="b" cx="1" rx="4" ry="2" style="transform: scale(2, 3); transform-box: view-box"/>
<line x1="1" y1="2" x2="3in" y2="4"/><polygon points="0,0 10,0 5,8"/><polyline points="1 2 3 4 5"/>
<path id="c" d="M1 2c3 4 5 6 7 8a9 5 20 0 1 4 4z" transform="matrix(1 0.5 -0.5 1 3 4)"/></svg>]]

local COPIES = [[<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE svg [<!ENTITY e "M0 0h5"><!ENTITY f "&e;&e;">
<!ATTLIST use y CDATA "1">]>
<svg xmlns:xlink="http://www.w3.org/1999/xlink" width="100" height="80"><defs>
<symbol id="a" viewBox="0 0 10 10" preserveAspectRatio="xMinYMax slice"><path d="&f;"/></symbol></defs>
<g id="b" transform="translate(5) scale(2)"><use xlink:href="#a" x="1" width="20" height="30"/></g>
<g id="c"><use href="#b"/><use href="#b" y="2"/></g><!-- a note --><![CDATA[ text ]] .. "]]>" .. [[
<svg x="5" width="50%" viewBox="1 2 3 4"><switch><a><use inkscape:label="d" href="#c"/></a></switch></svg></svg>]]

local STYLED = [[<!-- Generator: Adobe Illustrator --><svg viewBox="0 0 9 9" width="2rem" transform="rotate(9)"><style>
/* a */ @import url(a;b); svg > g .a, #b_x5F_1_ { transform: scale(2) !important; font: 2em "x}"; translate: 50% }
:root rect { x: 1rem; transform-box: fill-box } a:hover { r: 1px } @media print { path { d: path("M0 0h1") } }
</style><g transform-box="fill-box" transform="scale(2)"><rect class="a" id="b_x5F_1_" width="3" height="2"/>
<line display="none"/></g><path id="c" data-name="d" d="M0 0L1"/><text/></svg>]]

-- stylua: ignore
local VALUES = {
  "", " ", "none", "auto", "#a", "#b", "#c", "#%61", "100%", "1e308%", "1e300em", "1e-320", "-1", "&e;", "&#0;", "&x;",
  "0 0 0 0", "0 0 1e-320 1e-320", "0 0 1e308 1e308", "scale(0)", "scale(1e200)", "skewY(90)", "rotate(1e308turn)",
  "translate(1e308%)", "rotate(", "xMaxYMin meet", "defer none", "top left", "font-size:1e300em", "fill-box",
}

return {
  call = "anim.parse_svg",
  seeds = { SHAPES, COPIES, STYLED, files.read("examples/assets/garden.svg") },
  samples = "%.svg$",
  format = {
    dictionary = SHAPES .. COPIES .. STYLED,
    parts = { "<%a[^<>]*/>", "<g.-</g>", "</?%a[^<>]*>", ' [%w:-]+="[^"]*"', ' [%w:-]+="[^"]*"', "%a+%b()" },
    slots = { '(=")[^"]*(")' },
    values = VALUES,
  },
  parse = function(bytes)
    return (anim.parse_svg(bytes, #bytes % 4 == 0 and { fit = { 800, 600 } } or nil))
  end,
  use = use.paths,
  slow_seconds = 20, -- a small file may ask for 100,000 copies, and each is a path to build
}
