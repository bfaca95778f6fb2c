import { useState, type ComponentType } from 'react';
import type { WallData, WallTools } from '@shared/boards/wall';
import type { WallScene } from '@shared/boards/wall-scenes';
import { useT } from '@renderer/state/i18n';
import { LateScene, OutputScene, ToolsScene, type SceneProps } from './figure-scenes';
import { MachinesScene } from './MachinesScene';
import { reportsStates } from './production-panels';

const scenes: Record<WallScene, { Scene: ComponentType<SceneProps>; isOfUse: (board: WallData) => boolean }> = {
  machines: {
    Scene: MachinesScene,
    // A crib may list machines only to charge tools to them.
    isOfUse: ({ production, hasProduction }) =>
      hasProduction ? production.machineCount > 0 : reportsStates(production),
  },
  output: { Scene: OutputScene, isOfUse: ({ hasProduction }) => hasProduction },
  late: { Scene: LateScene, isOfUse: ({ hasProduction }) => hasProduction },
  tools: { Scene: ToolsScene, isOfUse: ({ hasTools }) => hasTools },
};

/** The chosen scenes in turn. The marks under them show which is on, and choose one. */
export function Scenes({ board, tools }: { board: WallData; tools: WallTools | undefined }) {
  const t = useT();
  const [chosen, choose] = useState<WallScene>();
  const shown = board.display.scenes.filter(({ name }) => scenes[name].isOfUse(board));
  const current = shown.find(({ name }) => name === chosen) ?? shown[0];
  if (!current) return <p className="wall-empty">{t('wall.empty.scenes')}</p>;

  const next = shown[(shown.indexOf(current) + 1) % shown.length];
  const { Scene } = scenes[current.name];
  return (
    <>
      <section className="wall-scene" data-scene={current.name}>
        <Scene board={board} tools={tools} seconds={current.seconds} onEnd={() => choose(next?.name)} />
      </section>
      {shown.length > 1 && (
        <div className="wall-turns">
          {shown.map(({ name }) => (
            <button
              key={name}
              type="button"
              data-turn={name}
              aria-label={t(`wall.scene.${name}`)}
              aria-current={name === current.name}
              onClick={() => choose(name)}
            />
          ))}
        </div>
      )}
    </>
  );
}
