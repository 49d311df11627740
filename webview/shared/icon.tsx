// Drawings and not the font, whose fetch would hold the page back.
import add from '@vscode/codicons/src/icons/add.svg';
import arrowDown from '@vscode/codicons/src/icons/arrow-down.svg';
import arrowUp from '@vscode/codicons/src/icons/arrow-up.svg';
import beaker from '@vscode/codicons/src/icons/beaker.svg';
import book from '@vscode/codicons/src/icons/book.svg';
import check from '@vscode/codicons/src/icons/check.svg';
import checklist from '@vscode/codicons/src/icons/checklist.svg';
import circleLarge from '@vscode/codicons/src/icons/circle-large.svg';
import circleLargeFilled from '@vscode/codicons/src/icons/circle-large-filled.svg';
import close from '@vscode/codicons/src/icons/close.svg';
import copy from '@vscode/codicons/src/icons/copy.svg';
import dash from '@vscode/codicons/src/icons/dash.svg';
import error from '@vscode/codicons/src/icons/error.svg';
import exportIcon from '@vscode/codicons/src/icons/export.svg';
import eye from '@vscode/codicons/src/icons/eye.svg';
import fileText from '@vscode/codicons/src/icons/file-text.svg';
import fileZip from '@vscode/codicons/src/icons/file-zip.svg';
import folderOpened from '@vscode/codicons/src/icons/folder-opened.svg';
import goToFile from '@vscode/codicons/src/icons/go-to-file.svg';
import lightbulb from '@vscode/codicons/src/icons/lightbulb.svg';
import linkExternal from '@vscode/codicons/src/icons/link-external.svg';
import mortarBoard from '@vscode/codicons/src/icons/mortar-board.svg';
import pass from '@vscode/codicons/src/icons/pass.svg';
import passFilled from '@vscode/codicons/src/icons/pass-filled.svg';
import play from '@vscode/codicons/src/icons/play.svg';
import runAll from '@vscode/codicons/src/icons/run-all.svg';
import search from '@vscode/codicons/src/icons/search.svg';
import send from '@vscode/codicons/src/icons/send.svg';
import sparkle from '@vscode/codicons/src/icons/sparkle.svg';
import starEmpty from '@vscode/codicons/src/icons/star-empty.svg';
import starFull from '@vscode/codicons/src/icons/star-full.svg';
import trash from '@vscode/codicons/src/icons/trash.svg';
import watch from '@vscode/codicons/src/icons/watch.svg';

const DRAWINGS = {
  add,
  'arrow-down': arrowDown,
  'arrow-up': arrowUp,
  beaker,
  book,
  check,
  checklist,
  'circle-large': circleLarge,
  'circle-large-filled': circleLargeFilled,
  close,
  copy,
  dash,
  error,
  export: exportIcon,
  eye,
  'file-text': fileText,
  'file-zip': fileZip,
  'folder-opened': folderOpened,
  'go-to-file': goToFile,
  lightbulb,
  'link-external': linkExternal,
  'mortar-board': mortarBoard,
  pass,
  'pass-filled': passFilled,
  play,
  'run-all': runAll,
  search,
  send,
  sparkle,
  'star-empty': starEmpty,
  'star-full': starFull,
  trash,
  watch,
};

export type IconName = keyof typeof DRAWINGS;

/** A codicon. It is decoration, so put the meaning in words beside it. */
export function Icon({ name, slot }: { name: IconName; slot?: string }) {
  const drawing = { __html: DRAWINGS[name] };
  return <span class="codicon" slot={slot} aria-hidden="true" dangerouslySetInnerHTML={drawing} />;
}
