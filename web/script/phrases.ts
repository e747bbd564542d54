// The page's own words, in English and in French. Those of tables and mistakes come from the library.

import type { Lang } from "./protocol.ts";

const PHRASES = {
  screens: ["Screens", "Écrans"],
  trace: ["Watch", "Voir"],
  practice: ["Practise", "S’exercer"],
  answer: ["Check", "Vérifier"],
  exam: ["Exam", "Sujets"],
  marking: ["Marks", "Notes"],
  otherLanguage: ["Français", "English"],
  command: ["Command", "Commande"],
  run: ["Run", "Lancer"],
  close: ["Close", "Fermer"],
  working: ["Working…", "Calcul en cours…"],
  stop: ["Stop", "Arrêter"],
  stopped: ["You stopped this run.", "Vous avez arrêté ce calcul."],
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
  copyTable: ["Copy the table", "Copier le tableau"],
  copyFor: ["Copy for", "Copier pour"],
  copied: ["Copied.", "Copié."],
  notCopied: ["The browser refused to copy: download it.", "Le navigateur a refusé de copier : téléchargez."],
  download: ["Download", "Télécharger"],
  remove: ["Remove", "Retirer"],
  chooseFile: ["Choose or drop a file", "Choisir ou déposer un fichier"],
  files: ["files", "fichiers"],

  randomMap: ["Random map", "Carte au hasard"],
  replaceMap: [
    "This replaces the random map that you edited. Go on?",
    "La carte au hasard que vous avez modifiée sera remplacée. Continuer ?",
  ],
  notPractised: [
    "is no search that can be practised turn by turn, so here is another.",
    "n’est pas une recherche à laquelle on peut s’exercer tour par tour : en voici une autre.",
  ],
  startAgain: ["Start again", "Recommencer"],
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
  checkIt: ["Check my answer", "Vérifier ma réponse"],

  setExam: ["Set an exam", "Préparer un examen"],
  examFile: ["Exam file, with the problems that it names", "Fichier de l’examen, avec les problèmes qu’il cite"],
  examModel: ["Write or edit the exam here", "Écrire ou modifier l’examen ici"],
  roster: ["Class list (CSV, Excel, or a name on each line)", "Liste de la classe (CSV, Excel, ou un nom par ligne)"],
  count: ["With no list, how many sheets", "Sans liste, nombre de sujets"],
  format: ["Format", "Format"],
  webPage: ["Web page, to print or fill in", "Page web, à imprimer ou à remplir"],
  makeSheets: ["Make the sheets and keys", "Créer les sujets et les corrigés"],
  replaceExam: [
    "This replaces the sheets made before. To mark those, you will need their exam.zip. Go on?",
    "Les sujets déjà créés seront remplacés. Pour les corriger, il vous faudra leur exam.zip. Continuer ?",
  ],
  downloadExam: ["Download everything (exam.zip)", "Tout télécharger (exam.zip)"],
  keepExam: [
    "Keep exam.zip to yourself: it holds the keys, and marking needs it.",
    "Gardez exam.zip pour vous : il contient les corrigés, et sert à la correction.",
  ],

  markClass: ["Mark a class", "Corriger une classe"],
  markAgainst: ["What was asked", "Ce qui était demandé"],
  examMadeHere: ["The exam made on this page", "L’examen créé sur cette page"],
  examOpened: ["An exam that I open", "Un examen que j’ouvre"],
  oneProblem: ["One algorithm on one problem", "Un algorithme sur un problème"],
  examArchive: ["exam.zip, or the exam file", "exam.zip, ou le fichier de l’examen"],
  classFiles: ["The class’s archive, or the students’ files", "L’archive de la classe, ou les fichiers des étudiants"],
  worksheet: ["Moodle’s grading worksheet (optional)", "Formulaire d’évaluation de Moodle (facultatif)"],
  otherRoster: ["Class list (optional)", "Liste de la classe (facultatif)"],
  outOf: ["Marks out of (optional)", "Notes sur (facultatif)"],
  earlierMarks: [
    "You gave marks when the exam or the papers were others. They do not count here, unless it is the same work.",
    "Vous avez donné des notes avec un autre examen ou d’autres copies. Elles ne comptent pas ici, sauf s’il s’agit du même travail.",
  ],
  useEarlier: ["It is the same work: use those marks", "C’est le même travail : reprendre ces notes"],
  withdrawMark: ["Withdraw my mark", "Retirer ma note"],
  doubts: ["Marks to settle", "Notes à confirmer"],
  noDoubt: ["Every mark is sure.", "Toutes les notes sont sûres."],
  left: ["Left to settle:", "Reste à confirmer :"],
  everyAnswer: ["Show the sure marks too", "Montrer aussi les notes sûres"],
  paper: ["Answer", "Réponse"],
  work: ["The student’s work", "Le travail de l’étudiant"],
  proposed: ["Proposed mark", "Note proposée"],
  noProposal: ["none", "aucune"],
  yourMark: ["Your mark", "Votre note"],
  comment: ["Comment", "Commentaire"],
  saveMark: ["Save, and go to the next", "Enregistrer, et passer à la suivante"],
  downloads: ["Downloads", "Téléchargements"],
  gradebook: ["Gradebook", "Relevé de notes"],
  filledWorksheet: ["Filled worksheet", "Formulaire rempli"],
  feedback: ["Feedback", "Retours aux étudiants"],
  marksFile: ["Your marks (--marks)", "Vos notes (--marks)"],
} satisfies Record<string, [string, string]>;

export type Phrases = Record<keyof typeof PHRASES, string>;

export function phrases(lang: Lang): Phrases {
  const inFrench = (text: string) => text.replace(/ ([:?])/g, "\u00a0$1");
  const picked = Object.entries(PHRASES).map(([key, [en, fr]]) => [key, lang === "fr" ? inFrench(fr) : en]);
  return Object.fromEntries(picked);
}
