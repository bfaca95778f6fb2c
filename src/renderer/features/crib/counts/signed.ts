export const signed = (difference: number | null) => (difference ? `${difference > 0 ? '+' : ''}${difference}` : '');
