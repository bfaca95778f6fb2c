export const alarmPages = {};
