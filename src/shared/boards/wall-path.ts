export const wallPath = '/kanban/bigScreen';
