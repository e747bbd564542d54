// The page's own words, in English and in French. Those of tables and mistakes come from the library.

import { EXAM_PHRASES } from "./exams/phrases.ts";
import { PROBLEM_PHRASES } from "./problems/phrases.ts";
import type { Lang } from "./protocol.ts";

const PHRASES = {
  screens: ["Screens", "Écrans"],
  trace: ["Watch", "Voir"],
  practice: ["Practise", "S’exercer"],
  answer: ["Check", "Vérifier"],
  exams: ["Exams", "Examens"],
  otherLanguage: ["Français", "English"],
  command: ["Command", "Commande"],
  run: ["Run", "Lancer"],
  close: ["Close", "Fermer"],
  working: ["Working…", "Calcul en cours…"],
  stop: ["Stop", "Arrêter"],
  stopped: ["You stopped this run.", "Vous avez arrêté ce calcul."],
  unfinished: [
    "This run was long, and did not finish last time.",
    "Ce calcul était long, et n’est pas allé à son terme la dernière fois.",
  ],
  runAgain: ["Run it again", "Le relancer"],
  turnsToShow: ["Turns", "Tours"],
  showTurns: ["Show", "Afficher"],
  crashed: ["This run could not finish.", "Ce calcul n’a pas pu aboutir."],
  crashHelp: [
    "Your work is kept. The device may lack memory: try a smaller problem, or fewer files.",
    "Votre travail est conservé. L’appareil manque peut-être de mémoire : essayez un problème plus petit, ou moins de fichiers.",
  ],
  oldBrowser: [
    "This browser cannot run the page. Open it in a recent Chrome, Edge, Firefox or Safari.",
    "Ce navigateur ne peut pas exécuter la page. Ouvrez-la dans un Chrome, Edge, Firefox ou Safari récent.",
  ],
  notKept: [
    "This browser cannot keep your work: download it before you close the page.",
    "Ce navigateur ne peut pas conserver votre travail : téléchargez-le avant de fermer la page.",
  ],
  privacy: [
    "Nothing leaves this device. Files and marks stay in this browser until you erase them.",
    "Rien ne quitte cet appareil. Les fichiers et les notes restent dans ce navigateur jusqu’à leur effacement.",
  ],
  erase: ["Erase everything", "Tout effacer"],
  eraseSure: [
    "Erase all the files, marks and practice kept in this browser?",
    "Effacer tous les fichiers, notes et exercices conservés dans ce navigateur ?",
  ],
  line: ["line", "ligne"],

  problem: ["Problem", "Problème"],
  algorithm: ["Algorithm", "Algorithme"],
  options: ["Options", "Options"],
  byDefault: ["default", "par défaut"],
  onePerLine: ["one on each line", "une valeur par ligne"],
  apply: ["Apply", "Appliquer"],
  edit: ["Edit", "Modifier"],
  open: ["Open…", "Ouvrir…"],
  problemText: ["The file, in TOML", "Le fichier, en TOML"],
  noFault: ["No fault found.", "Aucune erreur trouvée."],
  showPlace: ["Go to the fault", "Aller à l’erreur"],
  copy: ["Copy", "Copier"],
  copyTable: ["Copy the table and the result", "Copier le tableau et le résultat"],
  copyFor: ["Copy for", "Copier pour"],
  nothingToCopy: ["This command has no text to copy.", "Cette commande n’a pas de texte à copier."],
  copied: ["Copied.", "Copié."],
  notCopied: ["The browser refused to copy: download it.", "Le navigateur a refusé de copier : téléchargez."],
  download: ["Download", "Télécharger"],
  remove: ["Remove", "Retirer"],
  chooseFile: ["Choose or drop a file", "Choisir ou déposer un fichier"],
  files: ["files", "fichiers"],

  randomMap: ["Random map", "Carte au hasard"],
  notPractised: [
    "is no search that can be practised turn by turn, so here is another.",
    "n’est pas une recherche à laquelle on peut s’exercer tour par tour : en voici une autre.",
  ],
  startAgain: ["Start again", "Recommencer"],
  startedAgain: ["You have started again.", "Vous avez recommencé."],
  earlierTry: ["Back to my other attempt", "Revenir à mon autre essai"],
  searchIsOver: ["It is a goal: stop", "C’est un but : arrêt"],
  confirm: ["Confirm", "Valider"],
  nothingEnters: ["Nothing enters", "Rien n’entre"],
  undo: ["Undo", "Annuler"],
  path: ["Path", "Chemin"],
  cost: ["Cost", "Coût"],
  bound: ["Limit", "Limite"],
  notQuite: ["Not quite. Try again.", "Pas tout à fait. Réessayez."],
  right: ["Right.", "Juste."],
  wholeFigure: ["Whole figure", "Figure entière"],

  yourAnswer: ["Paste your table", "Collez votre tableau"],
  answerFile: ["Or your file: Word, Excel, PDF, text…", "Ou votre fichier : Word, Excel, PDF, texte…"],
  nothingToCheck: [
    "Paste your table first, or choose a file.",
    "Collez d’abord votre tableau, ou choisissez un fichier.",
  ],
  checkIt: ["Check my answer", "Vérifier ma réponse"],

  ...PROBLEM_PHRASES,
  ...EXAM_PHRASES,
} satisfies Record<string, [string, string]>;

export type Phrases = Record<keyof typeof PHRASES, string>;

export function phrases(lang: Lang): Phrases {
  const inFrench = (text: string) => text.replace(/ ([:?])/g, "\u00a0$1");
  const picked = Object.entries(PHRASES).map(([key, [en, fr]]) => [key, lang === "fr" ? inFrench(fr) : en]);
  return Object.fromEntries(picked);
}
