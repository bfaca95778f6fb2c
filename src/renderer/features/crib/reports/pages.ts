export const reportPages = {};
