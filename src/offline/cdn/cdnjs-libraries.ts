/**
 * What cdnjs copies for each of its commonly used libraries, by its index (github.com/cdnjs/packages, MIT). A line gives the
 * library, its npm package, and then each folder of the package with the files that are taken from it. Folders that a
 * library once had are included. Of two lines for a library, the first whose versions fit counts.
 */
export const LIBRARIES = `
ace ace-builds | src-min: **/*
alpinejs alpinejs | dist: *.js
angular.js angular | .: angular*.@(js|css)?(.map)
animate.css animate.css | .: *.css
animejs animejs | dist/bundles: *.min.js | lib: anime?(.min).js
aos aos | dist: !(*.esm.js|*.cjs.js)
apexcharts apexcharts | dist: **/!(apexcharts.common.js|apexcharts.esm.js|apexcharts.amd.js)
axios axios | dist: **/*
babel-standalone@<7 babel-standalone | .: babel?(.min).js
babel-standalone @babel/standalone | .: babel.js babel.min.js
backbone.js backbone | .: backbone.js backbone-min.js backbone-min.map
bodymovin lottie-web | build/player: **/*
bootstrap bootstrap | dist: **/*
bootstrap-datepicker bootstrap-datepicker | dist: **/*
bootstrap-icons bootstrap-icons | .: bootstrap-icons.svg icons/*.svg font/*.@(css|json) font/fonts/*.@(woff|woff2) *.svg
bootstrap-select bootstrap-select | dist: **/*
boxicons boxicons | .: dist/*.js css/*.css fonts/*.@(eot|svg|ttf|woff|woff2) svg/**/*.svg
bulma bulma | .: css/bulma*.+(css|map)
cannon.js cannon | build: cannon.min.js cannon.js
canvas-confetti canvas-confetti | src: *.js
Chart.js chart.js | dist: !(docs)
chartjs-plugin-datalabels chartjs-plugin-datalabels | dist: *.js
choices.js choices.js | public/assets/scripts: *.js | public/assets/styles: *.css | assets/scripts/dist: **/* | assets: styles/css/+(base|choices)*.css icons/*.+(svg|png)
clipboard.js clipboard | dist: **/*
codemirror codemirror | lib: *.+(js|css) | .: +(addon|theme|mode|keymap)/**/*.+(js|css)
countup.js countup.js | dist: **/!(*.ts|countUp.module.js|demo.js)
cropperjs cropperjs | dist: **/!(cropper.common.js|cropper.esm.js)
crypto-js crypto-js | .: **/*.+(js|map)
cytoscape cytoscape | dist: **/*cytoscape!(.cjs)*
d3 d3 | dist: d3?(.min).+(js|map)
d3-sankey d3-sankey | dist: **/*
daisyui daisyui | .: daisyui.css themes.css index.js | dist: *.css *.@(js|css) | colors: *.js
dat-gui dat.gui | build: dat.gui.!(module.)js
datatables.net datatables.net | js: *.js
date-fns date-fns | .: **/cdn.* | dist: **/!(*.json)
dayjs dayjs | .: dayjs* +(locale|plugin)/!(*.ts)
decimal.js decimal.js | .: decimal*.!(mjs) doc/decimal.js.map
dompurify dompurify | dist: **/!(*.cjs|*.es)*
dropzone dropzone | dist: *.js *.css */*.js */*.css
echarts echarts | dist: **/* | .: i18n/*.js theme/**/*.js ssr/client/dist/*.js?(.map)
fabric.js fabric | dist: *.js
fancybox @fancyapps/fancybox | dist: **/*
feather-icons feather-icons | dist: **/feather*.+(js|css|map)
FileSaver.js file-saver | dist: *.@(js|map)
flag-icon-css flag-icon-css | .: css/* flags/**/*
flatpickr flatpickr | dist: **/!(index.js|*.ts)
flowbite flowbite | dist: *.css *.js?(.map)
fomantic-ui fomantic-ui | dist: **/*
font-awesome@<5 font-awesome | .: {css,fonts}/*
font-awesome @fortawesome/fontawesome-free | .: {css,js,webfonts,sprites,svgs}/**/*
foundation foundation-sites | dist: **/!(*.ts|npm.js|foundation.+(es6|esm|cjs).+(js|js.map))
fullcalendar fullcalendar | .: *.@(css|js) locales/*.js | dist: **/*.+(css|js|map|png|jpg|svg)
fuse.js fuse.js | dist: **/*
gsap gsap | dist: **/*
hammer.js hammerjs | .: hammer*
handlebars.js handlebars | dist: handlebars.amd.js handlebars.amd.min.js handlebars.js handlebars.min.js handlebars.runtime.amd.js handlebars.runtime.amd.min.js handlebars.runtime.js handlebars.runtime.min.js
highcharts highcharts | .: **/*.+(css|js|png)
highlight.js @highlightjs/cdn-assets | .: **/*.@(js|css|png|jpg)
hls.js hls.js | dist: **/!(*-demo.*)
howler howler | dist: **/*
html2canvas html2canvas | dist: *.js html2canvas.js html2canvas.min.js html2canvas.svg.js html2canvas.svg.min.js
html2pdf.js html2pdf.js | dist: !(include|require){,**/*}
htmx htmx.org | dist: **/*.js
ionicons ionicons | dist: **/!(*.json|*.scss|*.ts|*.svj)
jquery jquery | dist: **/*
jquery-cookie jquery.cookie | .: jquery.cookie*.js
jquery-easing jquery.easing | .: jquery.easing*
jquery-migrate jquery-migrate | dist: **/*
jquery-validate jquery-validation | dist: *.@(js|json) localization/*.js **/!(jquery-validation-sri.json)
jquery.isotope isotope-layout | dist: *
jquery.mask jquery-mask-plugin | dist: *.js
jqueryui@<1.13 jquery-ui-dist | .: jquery-ui* images/*
jqueryui jquery-ui | dist: *.js themes/*/*.css themes/*/images/*.png
js-cookie js-cookie | dist: *.@(js|mjs) *.js | src: js.cookie.js
js-yaml js-yaml | dist: *
jspdf jspdf | dist: **/!(jspdf.node.*)
jspdf-autotable jspdf-autotable | dist: **/!(jspdf.plugin.autotable.src.js)
jszip jszip | dist: jszip.js jszip.min.js
KaTeX katex | dist: **/*.@(js|mjs|css) fonts/*.@(tff|woff|woff2) katex.min.js katex.min.css contrib/!(*.mjs) fonts/*
knockout knockout | build/output: *.js
konva konva | .: konva*.+(js|css|map)
leaflet leaflet | dist: **/!(*.+(json|html)|*-src.esm.js?(.map))
lightbox2 lightbox2 | dist: **/*
limonte-sweetalert2 sweetalert2 | dist: **/*.@(js|css) **/!(*.gz)
line-awesome line-awesome | dist: **/*.@(css|eot|svg|ttf|woff|woff2|scss) | .: svg/**/*.svg
localforage localforage | dist: *.js
lodash.js lodash | .: lodash?(.min).js
lottie-web lottie-web | build/player: *.@(js|ts)
luxon luxon | build/global: *.@(js|map) | build: cjs-browser/*.@(js|map)
magnific-popup.js magnific-popup | dist: *
markdown-it markdown-it | dist: *
marked marked | .: marked.min.js lib/*.@(cjs|js) | lib: marked.js
masonry masonry-layout | dist: *
MaterialDesign-Webfont @mdi/font | .: +(css|fonts)/**/materialdesignicons*
materialize materialize-css | dist: **/*
mathjax mathjax | .: *.js {ui,sre,adaptors,a11y,input,output,config,extensions,localization,images,fonts,jax,es5}/**/*
mathjs mathjs | lib/browser: *.js?(.map) | dist: **/*
matter-js matter-js | build: matter.js matter.min.js
mermaid mermaid | dist: **/!(*.html)
milligram milligram | dist: milligram.*
modern-normalize modern-normalize | .: modern-normalize*
moment-timezone moment-timezone | .: moment-timezone* | builds: moment-timezone*
moment.js moment | .: moment*.js locale/* | min: moment*.@(js|map)
monaco-editor monaco-editor | .: +(min|min-maps)/**/*
mustache.js mustache | .: mustache.js mustache.min.js mustache.mjs
normalize normalize.css | .: normalize.css
noUiSlider nouislider | dist: **/* | distribute: **/*
numeral.js numeral | min: **/*
OwlCarousel2 owl.carousel | dist: **/!(LICENSE|*.md)
p5.js p5 | lib: **/p5* | .: translations/*/*.json
PapaParse papaparse | .: papaparse.*
paper.js paper | dist: paper-full.js paper-full.min.js paper-core.js paper-core.min.js
particles.js particles.js | .: particles*.js
pdf-lib pdf-lib | dist: *.@(js|map)
pdf.js pdfjs-dist | build: **/* | web: **/*
phaser phaser | dist: **/*
picocss @picocss/pico | css: **/*.css
pixi.js pixi.js | dist: **/*
plotly.js plotly.js | dist: **/plotly!(*with-meta)*.!(md|json)
plyr plyr | dist: **/!(*.mjs)
popper.js@<2 popper.js | dist: **/*
popper.js @popperjs/core | dist: **/!(*.gz|*.br|*.flow)
preact preact | dist: !(*.+(flow|ts|mjs|mjs.map)|preact.esm.*) | hooks/dist: !(*.+(flow|ts|mjs|mjs.map)|hooks.esm.*) | compat/dist: !(*.+(flow|ts|mjs|mjs.map)|compat.esm.*)
prism prismjs | .: +(components|plugins|themes)/**/prism*.+(js|css|map) prism*.+(js|map)
prop-types prop-types | .: prop-types*
pure purecss | build: **/!(*.md)
qrcode-generator qrcode-generator | .: qrcode!(_SJIS|_UTF8).+(js|css|map)
qrcodejs qrcodejs | .: qrcode?(.min).js
quill quill | dist: **/*
react react | dist: **/* | .: +(cjs|umd)/**/*
react-dom react-dom | dist: **/* | .: +(cjs|umd)/**/*
react-router-dom react-router-dom | dist/umd: *.js?(.map) | umd: **/*
recharts recharts | umd: **/* | lib: recharts*
remixicon remixicon | fonts: *.@(css|eot|json|scss|svg|ttf|woff|woff2) *.@(css|eot|svg|ttf|woff|woff2) | .: icons/**/*.svg
rxjs rxjs | dist/bundles: *.@(js|map) | dist/global: **/*
select2 select2 | dist: **/*.@(css|js) css/**/* js/**/*
semantic-ui semantic-ui | dist: **/*
showdown showdown | dist: **/*
slick-carousel slick-carousel | slick: fonts/slick.* *.js *.css ajax-loader.gif
socket.io socket.io-client | dist: **/*
Sortable sortablejs | .: Sortable.min.js Sortable.js
splidejs @splidejs/splide | dist: js/{,utils/}*.js css/{,themes/}*.css
sweetalert2 sweetalert2 | .: *.d.ts | dist: *.@(css|js)
Swiper swiper | .: swiper-bundle.* js/swiper.* css/swiper.* | dist: {js,css}/*
tabler-icons @tabler/icons-webfont | dist: fonts/*.@(ttf|woff|woff2) *.css | .: tabler-*.svg icons/*.svg iconfont/tabler-*.@(css|scss) iconfont/fonts/tabler-*
tachyons tachyons | css: tachyons.css tachyons.min.css
tailwindcss tailwindcss | dist: **/*
three.js three | build: *.@(js|cjs) *
tippy.js tippy.js | dist: *.@(js|css)?(.map) !(test){,**/*} | .: {themes,animations}/*.@(js|css)?(.map)
toastify-js toastify-js | src: *.@(js|css)
toastr.js toastr | build: *
tone tone | build: Tone*
topojson topojson | dist: **/!(*.node.js)
twitter-bootstrap bootstrap | dist: **/*
typed.js typed.js | dist: *.@(js|cjs)?(.map) | lib: **/*
uikit uikit | dist: js/**/*.js css/*.css js/**/* css/**/* fonts/**/*
underscore.js underscore | .: underscore*
uuid uuid | dist/umd: *.js
video.js video.js | dist: **/!(*cjs|*es|*amd).+(js|css|map|woff|ttf|svg|eot|swf)
vis-network vis-network | .: dist/dist/*.css dist/img/**/*.png dist/*.js {esnext,peer,standalone}/{,esm/,umd/}*.js
vue vue | dist: **/*.+(js|map)
vue-router vue-router | dist: *.js
vuex vuex | dist: *.js
webfont webfontloader | .: webfontloader.js
wow wowjs | dist: *
xlsx xlsx | dist: *.js *.map
`;
