// The globals that well-known scripts define. A name after a dot is one that a plugin adds to its library. Pure.
import { routeOf } from '../cdn/routes.js';

const table = (text: string) =>
  text
    .trim()
    .split(/\s*[;\n]\s*/)
    .map((row) => row.split(' '))
    .map(([script = '', ...names]) => [script, names] as const);

/** By npm package, whichever CDN serves it. */
const OF_PACKAGES = new Map(
  table(`
  @babel/standalone Babel; babel-standalone Babel; @emailjs/browser emailjs; emailjs-com emailjs
  @fancyapps/ui Fancybox; @highlightjs/cdn-assets hljs; highlight.js hljs; @mui/material MaterialUI
  @popperjs/core Popper; popper.js Popper; @splidejs/splide Splide; @supabase/supabase-js supabase
  @tensorflow/tfjs tf; @turf/turf turf; ace ace; ace-builds ace; ag-grid-community agGrid; alpinejs Alpine
  angular angular; animejs anime; antd antd; aos AOS; apexcharts ApexCharts; axios axios; babylonjs BABYLON
  backbone Backbone; bootstrap bootstrap .modal .tooltip .popover .carousel .collapse .dropdown .tab .toast
  cannon CANNON; cannon.js CANNON; canvas-confetti confetti; cash-dom $; chart.js Chart
  chartjs-plugin-datalabels ChartDataLabels; choices.js Choices; clipboard ClipboardJS; codemirror CodeMirror
  cropperjs Cropper; crypto-js CryptoJS; cytoscape cytoscape; d3 d3; dat.gui dat; date-fns dateFns
  datatables.net DataTable .DataTable .dataTable; dayjs dayjs; dexie Dexie; dompurify DOMPurify; dropzone Dropzone
  echarts echarts; element-plus ElementPlus; fabric fabric; feather-icons feather; file-saver saveAs
  firebase firebase; flatpickr flatpickr; fullcalendar FullCalendar; fuse.js Fuse; glightbox GLightbox; gridjs gridjs
  gsap gsap Draggable Flip ScrollToPlugin ScrollTrigger SplitText TextPlugin TimelineMax TweenMax
  hammerjs Hammer; handlebars Handlebars; highcharts Highcharts; hls.js Hls; howler Howl Howler; htm htm
  html2canvas html2canvas; html2pdf.js html2pdf; htmx.org htmx; isotope-layout Isotope .isotope; jquery $ jQuery
  jquery-ui .datepicker .dialog .draggable .sortable .autocomplete .accordion .tabs .slider
  jquery-ui-dist .datepicker .dialog .draggable .sortable .autocomplete .accordion .tabs .slider
  jquery-validation .validate; js-cookie Cookies; js-yaml jsyaml; jspdf jspdf jsPDF; jszip JSZip
  katex katex renderMathInElement; knockout ko; konva Konva; leaflet L; leaflet.markercluster .markerClusterGroup
  lenis Lenis; lil-gui lil; lodash _; lottie-web lottie bodymovin; lucide lucide; luxon luxon
  magnific-popup .magnificPopup; mapbox-gl mapboxgl; maplibre-gl maplibregl; markdown-it markdownit; marked marked
  masonry-layout Masonry .masonry; materialize-css M; mathjax MathJax; mathjs math; matter-js Matter; mermaid mermaid
  mithril m; moment moment; mustache Mustache; ol ol; owl.carousel .owlCarousel; p5 p5 createCanvas; papaparse Papa
  particles.js particlesJS; pdfjs-dist pdfjsLib; petite-vue PetiteVue; phaser Phaser; pinia Pinia; pixi.js PIXI
  plotly.js Plotly; plotly.js-dist Plotly; plotly.js-dist-min Plotly; plyr Plyr; preact preact; prismjs Prism
  prop-types PropTypes; qrcode QRCode; qrcodejs QRCode; quill Quill; react React; react-dom ReactDOM
  react-router-dom ReactRouterDOM; recharts Recharts; redux Redux; reveal.js Reveal; rxjs rxjs
  scrollreveal ScrollReveal; select2 .select2; showdown showdown; slick-carousel .slick; socket.io-client io
  sortablejs Sortable; sweetalert swal; sweetalert2 Swal swal; swiper Swiper; tabulator-tables Tabulator
  three THREE .OrbitControls .GLTFLoader; tinymce tinymce; tippy.js tippy; toastify-js Toastify; toastr toastr
  tom-select TomSelect; tone Tone; topojson topojson; topojson-client topojson; typed.js Typed; uikit UIkit
  underscore _; video.js videojs; vis-network vis; vue Vue; vue-router VueRouter; vuetify Vuetify; xlsx XLSX; zepto $`),
);

/** By how the host and the path start, for scripts that are in no package. */
const OF_SERVICES = table(`
  accounts.google.com/gsi/client google; apis.google.com/js/ gapi; maps.googleapis.com/maps/api/js google
  www.gstatic.com/charts/loader.js google; www.gstatic.com/firebasejs/ firebase .auth .database .firestore .storage
  www.google.com/recaptcha/ grecaptcha; www.google-analytics.com/analytics.js ga; www.youtube.com/iframe_api YT
  connect.facebook.net/ FB; js.stripe.com/ Stripe; www.paypal.com/sdk/js paypal; checkout.razorpay.com/ Razorpay
  cdn.paddle.com/ Paddle; cdn.plaid.com/link/ Plaid; cdn.auth0.com/js/ auth0; js.hcaptcha.com/ hcaptcha
  challenges.cloudflare.com/turnstile/ turnstile; browser.sentry-cdn.com/ Sentry; js.sentry-cdn.com/ Sentry
  api.mapbox.com/mapbox-gl-js/ mapboxgl; code.highcharts.com/ Highcharts; cdn.socket.io/ io; cdn.quilljs.com/ Quill
  cdn.tiny.cloud/ tinymce; cdn.ckeditor.com/ CKEDITOR ClassicEditor; cdn.sheetjs.com/ XLSX; js.pusher.com/ Pusher
  vjs.zencdn.net/ videojs; player.vimeo.com/api/ Vimeo; cdn.babylonjs.com/ BABYLON; cdn.tailwindcss.com/ tailwind
  assets.calendly.com/ Calendly; telegram.org/js/ Telegram; code.jquery.com/jquery $ jQuery`);

/** On any other host, a package's build has its name. */
const BUILD_OF = /\/([a-z-]+?)(-[\d.]+)?(\.(min|slim|bundle|umd|global|production|development))*\.js(\?|$)/;

export function globalsOf(script: string): readonly string[] {
  const route = routeOf(script);
  const ofPackage = OF_PACKAGES.get(route && 'spec' in route ? route.spec.name : (BUILD_OF.exec(script)?.[1] ?? ''));
  const place = script.replace(/^\w+:\/\//, '');
  return ofPackage ?? OF_SERVICES.find(([start]) => place.startsWith(start))?.[1] ?? [];
}
