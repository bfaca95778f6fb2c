import { counter } from '@shared/crib/counter';
import { counterSearch } from '@shared/crib/counter-search';
import { overrideLimit } from '@shared/crib/override';
import { tools } from '@shared/crib/tools';
import { hasToolLists } from '@shared/crib/travellers';
import { dimensions } from '@shared/production/dimensions';
import { firstPieces } from '@shared/production/first-pieces';
import { partFiles } from '@shared/production/part-files';
import { productionPlans } from '@shared/production/plans';
import { bench } from '@shared/terminal/tools';

export const routes = {
  ...bench,
  find: counterSearch.find,
  held: counter.held,
  take: tools.take,
  issue: tools.issue,
  takeAgain: tools.takeAgain,
  return: tools.return,
  override: overrideLimit,
  hasToolLists,
  runningPlan: productionPlans.running,
  files: partFiles.ofOrder,
  file: partFiles.content,
  ask: firstPieces.ask,
  asked: firstPieces.asked,
  check: firstPieces.check,
  dimensions: dimensions.ofStep,
};
